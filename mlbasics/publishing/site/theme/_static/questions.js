// Mark the questions that questions.py put at the end of a lesson.
for (const form of document.querySelectorAll("form.question")) {
  const variants = [...form.querySelectorAll(".variant")];
  const feedback = form.querySelector(".feedback");
  const current = () => variants.find(variant => !variant.hidden);

  const say = (kind, verdict, ...templates) => {
    const line = Object.assign(document.createElement("p"), { className: "verdict" });
    line.textContent = verdict;
    feedback.dataset.kind = kind;
    feedback.replaceChildren(line, ...templates.map(template => template.content.cloneNode(true)));
    feedback.scrollIntoView({ block: "nearest" });
  };

  /** What the learner gave: its words, its value, and how far that may be from a listed one. */
  const given = variant => {
    const box = variant.querySelector("input[type=text]");
    if (box) return [box.value.trim(), readNumber(box.value), Number(box.dataset.tolerance)];
    const option = variant.querySelector("input:checked");
    if (!option) throw new RangeError("Choose one of the options.");
    return [option.dataset.letter, Number(option.value), 0];
  };

  form.addEventListener("submit", event => {
    event.preventDefault();
    const variant = current();
    let words, value, tolerance;
    try {
      [words, value, tolerance] = given(variant);
    } catch (problem) {
      if (!(problem instanceof RangeError)) throw problem;
      return say("unread", problem.message);
    }
    const isNear = template => Math.abs(value - template.dataset.value) <= tolerance + 1e-9;
    const working = variant.querySelector(".working");
    if (isNear(working)) return say("right", "✔ Right.", working);
    const reasons = [...variant.querySelectorAll(".mistake")].filter(isNear);
    say("wrong", `✘ ${words} is not right.`, ...reasons, form.querySelector(".again"));
  });

  // A verdict must not stay beside an answer that it was not given for.
  form.addEventListener("input", () => feedback.replaceChildren());

  form.querySelector(".reveal").addEventListener("click", () => {
    const working = current().querySelector(".working");
    say("shown", `The answer is ${working.dataset.key}.`, working);
  });

  form.querySelector(".other")?.addEventListener("click", () => {
    const next = variants[(variants.indexOf(current()) + 1) % variants.length];
    for (const variant of variants) variant.hidden = variant !== next;
    form.reset();
    feedback.replaceChildren();
    next.querySelector(".text").focus(); // so that a screen reader reads the new numbers
  });
}
