// A lesson, its exercises and their solutions share one file name. So the last two get words in
// front of it, such as "03 Exercises". The number comes first, because a narrow tab shows no more.
// Changing a tab's label would rename its file, so the words are added by CSS.

const KINDS = { exercises: "Exercises", solutions: "Solutions" };
const rules = document.head.appendChild(document.createElement("style")).sheet;

export function attach({ title, context }) {
  const mark = () => {
    const [, folder, number] = context.path.match(/([^/]+)\/(\d\d)_[^/]+$/) ?? [];
    const words = Object.hasOwn(KINDS, folder) ? `${number} ${KINDS[folder]} ` : "";
    title.dataset = { ...title.dataset, words };
    rules.insertRule(`.lm-TabBar-tab[data-words="${words}"] { --words: "${words}" }`);
  };
  context.pathChanged.connect(mark);
  mark();
}
