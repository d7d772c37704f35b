// Cut each topic into slides, and choose the size of each slide's type and pictures.
//
// This runs in the browser because only the browser knows its fonts. Every way of cutting a topic
// has a cost, for small type, shrunken pictures, empty space and awkward breaks. The cheapest wins.
const layOut = (() => {
  const SIZES = [46, 42, 40, 38, 36, 34, 32, 30, 28, 26, 24];
  const BEST_SIZE = 36;
  const GAP = 0.5; // between blocks, as a share of the type's size; it grows if there is room
  const WIDEST_GAP = 1.2;
  const PICTURE_FLOOR = 330; // a large picture is made no lower than this to share its slide
  const TALL = { shape: 0.55, widths: [880, 840, 800, 760] }; // of a live figure that has its words beside it

  // How a block follows the one before it: the cost of breaking the slide there, and of not.
  const JOINS = {
    slide: { cut: 0, kept: 3, click: true },
    fragment: { cut: 3, kept: 0, click: true },
    cell: { cut: 4, kept: 0 },
    paragraph: { cut: 5, kept: 0 },
    piece: { cut: 9, kept: 0 },
    close: { cut: 14, kept: 0 },
  };

  const sum = numbers => numbers.reduce((total, number) => total + number, 0);
  const pictureIn = node => (node.matches("img") ? node : node.querySelector(".live > img"));

  /** The paragraphs, listings and pictures of a topic's cells, each with the notes after it. */
  function blocksOf(body) {
    const blocks = [];
    let early = [];
    for (const cell of body.children) {
      if (cell.matches("aside")) {
        (blocks.at(-1)?.notes ?? early).push(...cell.childNodes);
        continue;
      }
      if (cell.dataset.join === "task") {
        const live = blocks.at(-1)?.node;
        cell.firstElementChild.classList.add("question");
        if (live?.matches(".live")) live.append(cell.firstElementChild);
        cell.dataset.join = "fragment";
      }
      for (const node of cell.children) {
        const before = node.previousElementSibling;
        let join = before ? "paragraph" : cell.dataset.join;
        const underAHeading = before?.lastElementChild?.matches("h4");
        const introduced = underAHeading || before?.textContent.trim().endsWith(":");
        if (introduced || node.matches(".answer") || before?.matches("pre")) join = "close";
        if (node.matches(".answer") && before?.matches("p")) before.classList.add("question");
        blocks.push({ node, join, notes: early });
        early = [];
      }
    }
    return blocks;
  }

  /** Cut up a list, table or listing that no slide can hold, and a long listing at an empty line. */
  function pieces(block, room) {
    const rowsOf = node => [...node.querySelectorAll(":scope > li, tbody > tr, .line")];
    const rows = rowsOf(block.node);
    const height = block.node.offsetHeight;
    const inner = [...rows.keys()].slice(1);
    const empty = inner.filter(n => !rows[n].textContent && /^\S/.test(rows[n + 1]?.textContent ?? ""));
    const places = height > room / 2 && empty.length ? empty : height > room ? inner : [];
    if (!places.length) return [block];
    const offCentre = n => Math.abs(n - rows.length / 2);
    const middle = places.sort((a, b) => offCentre(a) - offCentre(b))[0];
    const rest = block.node.cloneNode(true);
    rows.slice(middle).forEach(row => row.remove());
    rowsOf(rest).slice(0, empty.length ? middle + 1 : middle).forEach(row => row.remove());
    if (rest.matches("ol")) rest.start += middle;
    block.node.after(rest);
    const second = { node: rest, join: "piece", notes: block.notes };
    return [...pieces({ ...block, notes: [] }, room), ...pieces(second, room)];
  }

  /** Put a tall live figure's words beside it, and narrow the picture until they fit. */
  function setBeside(live, picture, shape, room) {
    live.classList.add("tall");
    for (const width of TALL.widths) {
      picture.style.height = `${Math.min(width * shape, room)}px`;
      if (live.offsetHeight <= room) return;
    }
  }

  /** Give each block its height at every size, without its picture, and that picture's limits. */
  function measure(blocks, body) {
    for (const block of blocks) {
      const picture = pictureIn(block.node);
      block.heights = {};
      block.tallest = block.lowest = 0;
      if (!picture) continue;
      const [width, height] = ["width", "height"].map(side => Number(picture.getAttribute(side)));
      if (block.node.matches(".live") && height / width > TALL.shape) {
        setBeside(block.node, picture, height / width, body.clientHeight - 2);
        continue;
      }
      block.tallest = Math.min((body.clientWidth * height) / width, body.clientHeight);
      block.lowest = Math.min(block.tallest * 0.8, PICTURE_FLOOR);
      picture.style.height = 0;
    }
    for (const size of SIZES) {
      body.style.fontSize = `${size}px`;
      for (const { node, heights } of blocks) {
        const tooWide = Math.max(node.scrollWidth, node.offsetWidth) > body.clientWidth + 1;
        heights[size] = tooWide && size > SIZES.at(-1) ? Infinity : node.offsetHeight + 1;
      }
    }
  }

  /** The best size for these blocks on one slide, with its cost. */
  function fit(blocks, room) {
    const tallest = sum(blocks.map(block => block.tallest));
    const lowest = sum(blocks.map(block => block.lowest));
    const bare = blocks.every(block => block.node.matches("pre.highlight"));
    const live = blocks.some(block => block.node.matches(".live"));
    const joins = sum(blocks.slice(1).map(block => JOINS[block.join].kept));
    const options = SIZES.map(size => {
      const words = sum(blocks.map(block => block.heights[size])) + (blocks.length - 1) * GAP * size;
      const pictures = Math.max(0, Math.min(tallest, room - words));
      const scale = tallest ? pictures / tallest : 1;
      const spare = room - words - pictures;
      const spill = Math.max(0, words + lowest - room);
      const cost = sum([
        joins + (bare ? 4 : 1),
        spill ? 1000 + spill : 0,
        2.5 * ((BEST_SIZE - size) / (BEST_SIZE - SIZES.at(-1))) ** 2,
        (live ? 40 : 14) * (1 - scale),
        120 * Math.max(0, spare / room - 0.25) ** 2,
        400 * Math.max(0, spare / room - 0.58), // too empty even when its lines are spaced out
      ]);
      return { blocks, size, scale, spare, spill, cost };
    });
    return options.reduce((best, option) => (option.cost < best.cost ? option : best));
  }

  /** The cheapest slides for the first n blocks are those for fewer blocks, and one more slide. */
  function cut(blocks, room) {
    const best = [{ cost: 0, slides: [] }];
    for (let end = 1; end <= blocks.length; end++) {
      const options = best.map((before, start) => {
        const slide = fit(blocks.slice(start, end), room);
        const cost = before.cost + slide.cost + (start ? JOINS[blocks[start].join].cut : 0);
        return { cost, slides: [...before.slides, slide] };
      });
      best.push(options.reduce((a, b) => (b.cost < a.cost ? b : a)));
    }
    return best.at(-1).slides;
  }

  function build(empty, { blocks, size, scale, spare }, room) {
    const slide = empty.cloneNode(true);
    const body = slide.querySelector(".body");
    const air = Math.min(Math.max(1, (0.75 * room) / (room - spare)), 1.25);
    const left = room - (room - spare) * air;
    const gap = GAP * size + Math.max(0, left) / (blocks.length + 1);
    body.style.setProperty("--air", air);
    body.style.fontSize = `${size}px`;
    body.style.gap = `${Math.min(gap, WIDEST_GAP * size)}px`;
    let clicks = 0;
    const hide = node => {
      node.classList.add("fragment");
      node.dataset.fragmentIndex = clicks;
    };
    blocks.forEach(({ node, join, tallest, notes }, n) => {
      if (n && JOINS[join].click) clicks++;
      if (clicks) hide(node);
      if (n && node.matches(".answer")) {
        clicks++;
        hide(node.lastElementChild);
      }
      if (tallest) pictureIn(node).style.height = `${Math.floor(tallest * scale)}px`;
      body.append(node);
      slide.querySelector("aside").append(...notes);
    });
    return slide;
  }

  return topic => {
    const body = topic.querySelector(".body");
    const uncut = blocksOf(body);
    body.replaceChildren(...uncut.map(block => block.node));
    body.style.fontSize = `${SIZES.at(-1)}px`;
    topic.classList.add("measured");
    const room = body.clientHeight;
    const blocks = uncut.flatMap(block => pieces(block, room));
    measure(blocks, body);
    topic.classList.remove("measured");
    body.replaceChildren();
    const single = fit(blocks, room);
    const slides = "whole" in topic.dataset && !single.spill ? [single] : cut(blocks, room);
    topic.replaceWith(...slides.map(slide => build(topic, slide, room)));
  };
})();
