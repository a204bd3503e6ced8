// Searches the page itself, so there is no index to fetch. `/` starts; arrows and Enter choose.
(() => {
  "use strict";
  const MOST_SHOWN = 50;
  const LEAD_IN = 40;
  const SNIPPET = 160;
  const HEADINGS = "h1, h2, h3, h4, h5, h6";
  const NAMES = `${HEADINGS}, caption, figcaption, dt, .entry-name`;
  const BLOCKS = `${NAMES}, p, li, dd, tr, pre, blockquote, summary, div, article`;
  const PLAIN = { ł: "l", ø: "o", đ: "d", ß: "ss", æ: "ae", œ: "oe", "’": "'", "‘": "'", "“": '"', "”": '"', "–": "-", "−": "-", "ς": "σ" };

  const field = document.getElementById("_search");
  const panel = document.getElementById("_found");
  const [status, list] = panel.children;
  let passages = null;

  // Neither case, accents nor the shape of a quotation mark should hide a word.
  const fold = (text) =>
    text.toLowerCase().normalize("NFKD").replace(/[\p{M}\u00ad]/gu, "").replace(/[^\0-~]/g, (c) => PLAIN[c] ?? c);

  function read() {
    const texts = new Map();
    for (const article of document.querySelectorAll("main > article")) {
      const walker = document.createTreeWalker(article, NodeFilter.SHOW_TEXT | NodeFilter.SHOW_ELEMENT);
      for (let node; (node = walker.nextNode()); ) {
        const parent = node.parentElement;
        if (parent.closest("svg, .roller, .note-call, .reading-opener > p")) continue;
        const text = node.data ?? (node.matches(".die") ? `[${node.ariaLabel}]` : node.matches("td, th, br") ? " " : "");
        const block = parent.closest(BLOCKS);
        if (text) texts.set(block, (texts.get(block) ?? "") + text);
      }
    }
    let chapter = "";
    let heading = null;
    return [...texts].flatMap(([block, raw]) => {
      const text = raw.replace(/\s+/g, " ").trim();
      if (block.matches("h1")) chapter = text;
      if (block.matches(HEADINGS)) heading = { text, id: block.id };
      if (!text) return [];
      const place = heading.text === chapter ? chapter : `${chapter} › ${heading.text}`;
      return [{ block, text, folded: fold(text), place, id: heading.id, context: fold(place) }];
    });
  }

  // Every word must be in the passage or its headings, and one in the passage itself.
  function score(passage, words) {
    const own = words.filter((word) => passage.folded.includes(word));
    if (!own.length || !words.every((w) => own.includes(w) || passage.context.includes(w))) return 0;
    const phrase = words.join(" ");
    const at = passage.folded.indexOf(phrase);
    const startsWord = at === 0 || (at > 0 && !/[\p{L}\p{N}]/u.test(passage.folded[at - 1]));
    const isName = passage.block.matches(NAMES) && own.length === words.length;
    return own.length + 4 * startsWord + 3 * isName + 4 * (passage.folded === phrase);
  }

  function snippet(text, words) {
    const letters = [...text];
    const owners = letters.flatMap((letter, index) => Array(fold(letter).length).fill(index));
    const folded = letters.map(fold).join("");
    const marked = new Set();
    for (const word of words) {
      for (let at = folded.indexOf(word); at >= 0; at = folded.indexOf(word, at + 1)) {
        for (const index of owners.slice(at, at + word.length)) marked.add(index);
      }
    }
    const first = letters.findIndex((_, index) => marked.has(index));
    const space = letters.indexOf(" ", Math.max(0, first - LEAD_IN));
    const start = first <= LEAD_IN ? 0 : space >= 0 && space < first ? space + 1 : first;
    const line = document.createElement("span");
    line.append(start ? "…" : "");
    letters.slice(start, start + SNIPPET).forEach((letter, offset) => {
      if (!marked.has(start + offset)) return line.append(letter);
      if (line.lastChild.nodeName !== "MARK") line.append(document.createElement("mark"));
      line.lastChild.append(letter);
    });
    line.append(letters.length > start + SNIPPET ? "…" : "");
    line.normalize();
    return line;
  }

  function visit({ block, id }) {
    panel.hidden = true;
    location.hash = block.id || id;
    document.querySelector(".sought")?.classList.remove("sought");
    block.closest("details")?.setAttribute("open", "");
    block.classList.add("sought");
    block.tabIndex = -1;
    block.focus({ preventScroll: true });
    block.scrollIntoView({ block: block.matches(HEADINGS) ? "start" : "center" });
  }

  function item(passage, words) {
    const link = document.createElement("a");
    link.href = `#${passage.id}`;
    link.append(Object.assign(document.createElement("b"), { textContent: passage.place }));
    link.append(snippet(passage.text, words));
    link.addEventListener("click", (event) => {
      if (event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      visit(passage);
    });
    const entry = document.createElement("li");
    entry.append(link);
    return entry;
  }

  function search() {
    const words = fold(field.value).split(/\s+/).filter(Boolean);
    panel.hidden = !words.length;
    passages ??= read();
    if (!words.length) return;
    const found = passages
      .map((passage) => ({ passage, points: score(passage, words) }))
      .filter(({ points }) => points)
      .sort((one, other) => other.points - one.points);
    const count = found.length > MOST_SHOWN ? `${MOST_SHOWN} / ${found.length}` : found.length;
    status.textContent = found.length ? `${status.dataset.some}: ${count}` : status.dataset.none;
    list.replaceChildren(...found.slice(0, MOST_SHOWN).map(({ passage }) => item(passage, words)));
    panel.scrollTop = 0;
  }

  field.addEventListener("input", search);
  field.addEventListener("focus", search);
  field.parentElement.addEventListener("keydown", (event) => {
    const stops = [field, ...list.querySelectorAll("a")];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.key === "Escape") {
      field.focus();
      panel.hidden = true;
    } else if (step) {
      event.preventDefault();
      if (panel.hidden) search();
      else stops[stops.indexOf(document.activeElement) + step]?.focus();
    } else if (event.key === "Enter" && event.target === field && !panel.hidden) {
      stops[1]?.click();
    }
  });
  for (const kind of ["pointerdown", "focusin"]) {
    document.addEventListener(kind, (event) => {
      if (!field.parentElement.contains(event.target)) panel.hidden = true;
    });
  }
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target === field || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    field.focus();
    field.select();
  });
})();
