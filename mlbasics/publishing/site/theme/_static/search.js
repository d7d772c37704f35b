// Search the index that search.py wrote. The section that teaches a term comes first.
(() => {
  const { sections, terms } = SEARCH_INDEX;
  const { words, key, pattern, mark } = Matching;
  const GLOSSARY = "docs/glossary.html";
  const MOST_SHOWN = 50;
  const EXCERPT = 200;
  const WORTH = { heading: 8, prose: 2, code: 1 };

  const has = (text, regex) => text.search(regex) >= 0;
  const best = hits => hits.reduce((a, b) => (!a || b.score > a.score ? b : a), null);

  /** A section's best passage for a phrase, or null. */
  function find(section, phrase) {
    const regex = pattern(phrase);
    const hits = section.passages.filter(passage => has(passage.text, regex)).map(passage => {
      const bold = passage.bold.filter(text => has(text, regex));
      const emphasis = bold.some(text => key(text) === key(phrase)) ? 40 : bold.length ? 5 : 0;
      return { section, passage, phrases: [phrase], score: WORTH[passage.kind] + emphasis };
    });
    if (!hits.length) return null;
    const prose = hits.filter(hit => hit.passage.kind === "prose").length;
    const headed = hits[0].passage.kind === "heading";
    const top = best(hits);
    return { ...top, score: top.score + Math.min(prose, 3) / 2 + (headed ? 4 : 0) };
  }

  /** The same for a section that has all the words, but apart. It ranks below any phrase. */
  function findApart(section, phrase) {
    const wanted = words(phrase).filter(word => word.length > 2);
    const regexes = wanted.map(pattern);
    const anywhere = regex => section.passages.some(passage => has(passage.text, regex));
    if (words(phrase).length < 2 || !wanted.length || !regexes.every(anywhere)) return null;
    return best(section.passages.map(passage => {
      const share = regexes.filter(regex => has(passage.text, regex)).length / wanted.length;
      return { section, passage, phrases: wanted, score: share / (passage.kind === "code" ? 4 : 2) };
    }));
  }

  /** The place that explains a term, in the lessons that the glossary names for it. */
  function teaching(term) {
    const within = sections.filter(section => term.lessons.includes(section.page));
    const passages = within.flatMap(section =>
      section.passages.map(passage => ({ section, passage })));
    const first = (names, test, among = passages) => {
      for (const name of names) {
        const hit = among.find(({ passage }) => test(passage, name));
        if (hit) return { ...hit, phrases: [name] };
      }
    };
    const defines = (passage, name) => passage.bold.some(text => key(text) === key(name));
    const stresses = (passage, name) => passage.bold.some(text => has(text, pattern(name)));
    const heads = (passage, name) => passage.kind === "heading" && has(passage.text, pattern(name));
    const mentions = (passage, name) => passage.kind === "prose" && has(passage.text, pattern(name));
    const own = term.names.slice(0, 1);
    for (const lesson of term.lessons) {
      const hit = first(term.names, defines, passages.filter(each => each.section.page === lesson));
      if (hit) return hit;
    }
    return first(own, stresses) ?? first(own, heads) ?? first(term.names, mentions)
      ?? best(within.map(section => findApart(section, own[0])).filter(Boolean));
  }

  function entry(term) {
    const section = sections.find(({ page, passages }) =>
      page === GLOSSARY && passages.some(passage => passage.id === term.id));
    return { section, passage: section.passages.find(passage => passage.id === term.id) };
  }

  function search(query) {
    const named = terms.filter(term => term.names.some(name => key(name) === key(query)));
    named.sort((a, b) => (key(b.names[0]) === key(query)) - (key(a.names[0]) === key(query)));
    const first = [...named.map(teaching).filter(Boolean), ...named.map(entry)].map(
      hit => ({ ...hit, phrases: [...new Set([query, ...(hit.phrases ?? [])])] }),
    );
    const phrases = [...new Set([query, ...named.map(term => term.names[0])])];
    const isPhrase = hit => hit.score >= WORTH.code;
    const isLesson = hit => hit.section.page.startsWith("notebooks/");
    const others = sections
      .filter(section => !first.some(hit => hit.section === section))
      .map(section =>
        best(phrases.map(phrase => find(section, phrase)).filter(Boolean))
        ?? findApart(section, query))
      .filter(Boolean)
      .sort((a, b) => isPhrase(b) - isPhrase(a) || isLesson(b) - isLesson(a) || b.score - a.score);
    return { named, hits: [...first, ...others] };
  }

  function make(tag, properties, ...children) {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
  }

  function excerpt({ section, passage, phrases }) {
    const term = section.page === GLOSSARY && terms.find(term => term.id === passage.id);
    if (term) return term.name + explanation(term);
    const { text } = (passage.kind === "heading" && section.passages[1]) || passage;
    const at = phrases.map(phrase => text.search(pattern(phrase))).find(place => place >= 0) ?? 0;
    const from = at < EXCERPT / 2 ? 0 : text.lastIndexOf(" ", at - EXCERPT / 3) + 1;
    const to = text.indexOf(" ", from + EXCERPT);
    return (from ? "… " : "") + (to < 0 ? text.slice(from) : `${text.slice(from, to)} …`);
  }

  function result(hit) {
    const { section, passage, phrases } = hit;
    const heading = section.passages[0].text;
    const wanted = new URLSearchParams(phrases.map(phrase => ["find", phrase]));
    const quote = make("p", {}, excerpt(hit));
    mark(quote, phrases);
    return make(
      "li", {},
      make("a", { href: `${section.page}?${wanted}#${passage.id}` }, heading),
      make("div", { className: "where" }, heading === section.title ? "" : section.title),
      quote,
    );
  }

  const explanation = ({ also, meaning }) => `${also && ` (also called ${also})`}: ${meaning}`;
  const meaning = term => make("p", {}, make("b", {}, term.name), explanation(term));

  function show(query) {
    const { named, hits } = key(query) ? search(query) : { named: [], hits: [] };
    const shown = hits.length > MOST_SHOWN ? ` Here are the first ${MOST_SHOWN}.` : "";
    document.querySelector("#meanings").replaceChildren(...named.map(meaning));
    document.querySelector("#results").replaceChildren(...hits.slice(0, MOST_SHOWN).map(result));
    document.querySelector("#count").textContent =
      hits.length ? `${hits.length} result${hits.length > 1 ? "s" : ""}.${shown}`
      : query ? `Nothing was found for “${query}”. Check the spelling, or try fewer words.` : "";
  }

  const form = document.querySelector("#search");
  form.addEventListener("submit", event => {
    event.preventDefault();
    show(form.q.value.trim());
    history.replaceState(null, "", `?${new URLSearchParams({ q: form.q.value })}`);
  });
  form.q.value = new URLSearchParams(location.search).get("q") ?? "";
  show(form.q.value.trim());
})();
