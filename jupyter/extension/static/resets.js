// `mlbasics reset` and `update` rename a notebook to NAME_oldN, and put a fresh one in its place.
// An open tab still holds the old one. So its unsaved work goes to the renamed file, and it reloads.

const COURSE_NOTEBOOK = /\/\d\d_[^/]+$/; // in a folder, and named by its number

export function attach(panel, app) {
  const { context } = panel;
  const files = app.serviceManager.contents;

  async function follow() {
    const { path, contentsModel: mine } = context;
    if (!context.isReady || !COURSE_NOTEBOOK.test(path)) return;
    if ((await files.get(path, { content: false })).last_modified === mine.last_modified) return;
    // A renamed file keeps its time, which tells this tab's from earlier ones.
    const folder = await files.get(path.slice(0, path.lastIndexOf("/")));
    const old = path.replace(/\.ipynb$/, "_old");
    const kept = folder.content.find(file => file.path.startsWith(old) && file.last_modified === mine.last_modified);
    if (!kept) return;
    if (context.model.dirty) {
      const content = context.model.toJSON();
      await files.save(kept.path, { type: "notebook", format: "json", content });
    }
    await context.revert();
    const message = `This is a fresh ${mine.name}. All your work is in ${kept.name}.`;
    app.commands.execute("apputils:notify", { message, options: { autoClose: false } });
  }

  (async () => {
    while (!panel.isDisposed) {
      // A failure, such as a server that has stopped, leaves the tab as it was.
      await follow().catch(() => {});
      await new Promise(later => setTimeout(later, 500));
    }
  })();
}
