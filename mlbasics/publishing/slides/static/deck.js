// Start a deck: set the maths, lay out the slides, and share the keys between reveal.js and sliders.
(() => {
  const all = selector => [...document.querySelectorAll(selector)];

  window.MathJax = {
    tex: { inlineMath: [["$", "$"]] },
    options: { enableMenu: false, ignoreHtmlClass: "output|live" },
  };

  /** The speaker view has none of MathJax's styles, so the notes keep only plain MathML. */
  function simplifyNotes() {
    for (const formula of all("aside mjx-container")) {
      formula.replaceWith(formula.querySelector("math"));
    }
  }

  function prepareLiveFigures() {
    for (const figure of all(".live")) {
      const sentences = JSON.parse(figure.dataset.sentences);
      const longest = sentences.reduce((a, b) => (b.length > a.length ? b : a));
      figure.dataset.longest = `${longest} mm`; // a shorter sentence may have wider letters
      figure.querySelector(".controls").dataset.preventSwipe = "";
    }
  }

  /** reveal.js ignores every key while a slider has the focus. It keeps only those that it needs. */
  function shareKeys() {
    const kept = /^(Arrow|Home|End|Tab|Shift|Control|Alt|Meta)/;
    const release = ({ key, target }) => target.matches("input") && !kept.test(key) && target.blur();
    addEventListener("keydown", release, { capture: true });
  }

  /** A slider that is moved in the speaker view moves on the projector too. */
  function shareSliders() {
    const sliders = all(".live input");
    addEventListener("input", ({ target }) => {
      if (!Reveal.isSpeakerNotes()) return;
      parent.opener?.postMessage({ slider: sliders.indexOf(target), value: target.value }, "*");
    });
    addEventListener("message", ({ data }) => {
      const slider = sliders[data?.slider];
      if (!slider) return;
      slider.value = data.value;
      slider.dispatchEvent(new Event("input", { bubbles: true }));
    });
  }

  function workButtons() {
    for (const button of all("footer button, .answer > button")) {
      button.addEventListener("click", event => {
        if (event.detail) button.blur(); // or the space bar would press it as well as stepping on
        if (button.matches(".back")) Reveal.prev();
        else Reveal.next();
      });
    }
  }

  function showPlace() {
    const [slides, slide] = [Reveal.getSlides(), Reveal.getCurrentSlide()];
    document.querySelector("footer .place").textContent = slide.dataset.place;
    document.querySelector("footer .count").textContent =
      `${slides.indexOf(slide) + 1} / ${slides.length}`;
  }

  window.deckReady = new Promise(loaded => addEventListener("load", loaded)).then(async () => {
    await MathJax.startup.promise;
    simplifyNotes();
    prepareLiveFigures();
    all(".slides > section").forEach(layOut);
    await Reveal.initialize({
      width: 1280,
      height: 720,
      margin: 0,
      minScale: 0.1,
      maxScale: 8,
      display: "flex",
      center: false,
      controls: false,
      progress: false,
      hash: true,
      transition: "none",
      scrollActivationWidth: null,
      plugins: [RevealNotes],
    });
    shareKeys();
    shareSliders();
    workButtons();
    showPlace();
    Reveal.on("slidechanged", showPlace);
  });
})();
