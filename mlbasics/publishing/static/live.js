// Work the live figures that frames.py has drawn ahead: a slider chooses a picture and a sentence.
(() => {
  function work(figure) {
    const frames = JSON.parse(figure.dataset.frames);
    const sentences = JSON.parse(figure.dataset.sentences);
    const sliders = [...figure.querySelectorAll("input")];
    const readings = sliders.map(slider => JSON.parse(slider.dataset.readings));
    const picture = figure.querySelector("img");
    const sentence = figure.querySelector(".sentence");

    const position = () =>
      sliders.reduce((number, slider, n) => number * readings[n].length + slider.valueAsNumber, 0);

    figure.addEventListener("input", () => {
      sliders.forEach((slider, n) => {
        const reading = readings[n][slider.valueAsNumber];
        slider.setAttribute("aria-valuetext", reading);
        slider.nextElementSibling.textContent = reading;
      });
      picture.src = frames[position()];
      sentence.textContent = sentences[position()];
    });

    // A reading keeps the width of the longest, so that the slider never moves under a finger.
    const longest = Math.max(...readings.flat().map(reading => reading.length));
    figure.style.setProperty("--reading", `${longest + 1}ch`);

    // Once the figure is near, fetch its frames, the closest first, and hold on to them.
    new IntersectionObserver((entries, observer) => {
      if (!entries.some(entry => entry.isIntersecting)) return;
      observer.disconnect();
      const here = position();
      figure.fetched = [...frames.keys()]
        .sort((a, b) => Math.abs(a - here) - Math.abs(b - here))
        .map(number => Object.assign(new Image(), { fetchPriority: "low", src: frames[number] }));
    }, { rootMargin: "300px 0px" }).observe(figure);
  }

  const start = () => document.querySelectorAll(".live").forEach(work);
  if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", start);
  else start();
})();
