// Read a number as a person types it, by the rules of mlbasics/practice/typed.py.
// Nothing is evaluated. Text that is not exactly one number throws words for the learner.
const readNumber = (() => {
  const LONGEST = 40;
  const HOW = "Type one number, such as 0.75, 0,75, 75% or 3/4.";

  // Each way to write a number, with the mark between its thousands and its decimal mark.
  const WRITINGS = [
    [/^(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/, "", "."],
    [/^\d*,\d+$/, "", ","],
    [/^(?!0)\d{1,3}(,\d{3})+(\.\d+)?$/, ",", "."],
    [/^(?!0)\d{1,3}((\.\d{3})+,\d+|(\.\d{3}){2,})$/, ".", ","],
    [/^(?!0)\d{1,3}( \d{3})+(\.\d+)?$/, " ", "."],
    [/^(?!0)\d{1,3}( \d{3})+,\d+$/, " ", ","],
  ];

  /** Unicode keeps the digits of every script in runs of ten, from 0 to 9. */
  function western(digit) {
    let code = digit.codePointAt(0);
    let steps = 0;
    while (/\p{Nd}/u.test(String.fromCodePoint(--code))) steps++;
    return steps % 10;
  }

  function unsigned(typed) {
    const text = typed.trim();
    const readings = WRITINGS.filter(([pattern]) => pattern.test(text)).map(
      ([, thousands, decimal]) => text.replaceAll(thousands, "").replace(decimal, "."),
    );
    if (!readings.length) throw new RangeError(HOW);
    if (readings.length > 1) {
      throw new RangeError(`Does ${text} mean ${readings.join(" or ")}? Type one of those.`);
    }
    return Number(readings[0]);
  }

  return typed => {
    const text = typed.toLowerCase().replace(/[−–]/g, "-").replace(/\s+/g, " ").trim();
    const parts = text.length <= LONGEST
      && text.replace(/\p{Nd}/gu, western).match(/^([-+]?)([^/%]+)(?:\/([^/%]+))?(%?)$/);
    if (!parts) throw new RangeError(HOW);
    const [, sign, above, below, percent] = parts;
    const divisor = unsigned(below ?? "1") * (percent ? 100 : 1);
    if (divisor === 0) throw new RangeError("A fraction cannot have 0 below the line.");
    const number = unsigned(above) / divisor;
    if (!Number.isFinite(number)) throw new RangeError(HOW);
    return sign === "-" ? -number : number;
  };
})();
