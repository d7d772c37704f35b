// What counts as a match: the same on the search page and on the page that a result opens.
const Matching = (() => {
  const WORD = /[\p{L}\p{N}@]+/gu;
  const LETTER = "a-zà-öø-ÿα-ω0-9²"; // spelt out, since \p{L} is slow to compile
  const patterns = new Map();

  /** The words of a text, with one spelling for British and American, singular and plural. */
  function words(text) {
    const plain = text.toLowerCase().replace(/['’]s\b/g, "").replace(/\^2|²/g, "2");
    return (plain.match(WORD) ?? []).map(word => word
      .replace(/(?<=..)iz(?=[eai])/, "is")
      .replace(/(?<=...)our/, "or")
      .replace(/^center/, "centre")
      .replace(/(?<=ss|x|ch)es$|(?<=..[^siu])s$/, ""));
  }

  /** Equal for two ways to write one name, such as "Z scores" and "z-score". */
  const key = text => words(text).join("");

  /** Finds the text as a phrase, with or without hyphens. A long last word may have any ending. */
  function pattern(text) {
    if (!patterns.has(text)) patterns.set(text, compile(words(text)));
    return patterns.get(text);
  }

  function compile(parts) {
    const spellings = parts.map(word =>
      [...word.replace(/(?<=.{5})(e|ing)$/, "")].join("-?")
        .replace(/i-\?s/g, "i-?[sz]")
        .replace(/o-\?r/g, "o-?u?r")
        .replace(/t-\?r$/, "te?r")
        .replace(/2/g, "[2²]"),
    );
    const phrase = spellings.join(`(?:e?s?|['’]s)[^${LETTER}]{0,3}`);
    const last = parts.at(-1) ?? "";
    const ending = last.length > 3 ? `[${LETTER}]*` : last.length > 1 ? "s?" : "";
    const whole = `(?<![${LETTER}])${phrase}${ending}(?![${LETTER}])`;
    return new RegExp(parts.length ? whole : "(?!)", "gi");
  }

  /** Put each match within an element in <mark>, even one that runs across other elements. */
  function mark(element, phrases) {
    for (const phrase of phrases) {
      const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
      const nodes = [];
      let text = "";
      while (walker.nextNode()) {
        const node = walker.currentNode;
        if (node.parentElement.closest(".math, mark")) continue;
        nodes.push([node, text.length]);
        text += node.data;
      }
      for (const found of [...text.matchAll(pattern(phrase))].reverse()) {
        for (const [node, start] of nodes) {
          const from = Math.max(found.index - start, 0);
          const to = Math.min(found.index + found[0].length - start, node.length);
          if (from >= to) continue;
          const range = new Range();
          range.setStart(node, from);
          range.setEnd(node, to);
          range.surroundContents(document.createElement("mark"));
        }
      }
    }
  }

  return { words, key, pattern, mark };
})();
