// On every page: land on a search's match, say what scrolls, enlarge a figure, prepare for paper.
(() => {
  const all = selector => [...document.querySelectorAll(selector)];

  function landOnMatch() {
    const phrases = new URLSearchParams(location.search).getAll("find");
    const passage = phrases.length && document.getElementById(location.hash.slice(1));
    if (!passage) return;
    for (const fold of all("details")) fold.open ||= fold.contains(passage);
    Matching.mark(passage, phrases);
    passage.classList.add("found");
    passage.tabIndex = -1;
    passage.focus({ preventScroll: true });
    const match = passage.querySelector("mark") ?? passage;
    match.scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
  }

  /** What is wider than its box gets a cue, and can be reached and scrolled with the keyboard. */
  function watchWidths() {
    const observer = new ResizeObserver(entries => {
      for (const { target } of entries) {
        const scrolls = target.scrollWidth > target.clientWidth + 1;
        target.classList.toggle("scrolls", scrolls);
        if (scrolls) target.tabIndex = 0;
        else if (target.tabIndex === 0) target.removeAttribute("tabindex");
      }
    });
    const boxes = "article :is(pre, .math-wrapper, .table-wrapper, .output, .picture)";
    for (const box of all(boxes)) observer.observe(box);
  }

  /** A narrow screen shrinks a figure. A button gives it back its size, to be scrolled sideways. */
  function offerEnlarging() {
    for (const button of all("button.enlarge")) {
      button.hidden = false;
      button.addEventListener("click", () => {
        const large = button.previousElementSibling.classList.toggle("large");
        button.textContent = large ? "Fit to the screen" : "Enlarge";
      });
    }
  }

  /** A lesson's text builds on its folded answers, so they are printed. A sheet's hints are not. */
  function prepareForPaper() {
    let opened = [];
    addEventListener("beforeprint", () => {
      if (!/\/notebooks\/[^/]*$/.test(location.pathname)) return;
      opened = all("article details:not(.hide, [open])");
      for (const fold of opened) fold.open = true;
    });
    addEventListener("afterprint", () => {
      for (const fold of opened) fold.open = false;
    });
  }

  offerEnlarging();
  prepareForPaper();
  addEventListener("load", async () => {
    await window.MathJax?.startup?.promise; // formulas change the page's layout
    watchWidths();
    // A reader who comes back from another page keeps their place.
    if (performance.getEntriesByType("navigation")[0]?.type !== "back_forward") landOnMatch();
    document.documentElement.classList.add("ready");
  });
})();
