// Searches the page itself, so there is no index to fetch. `/` starts; arrows and Enter choose.
(() => {
  "use strict";
  const MOST_SHOWN = 50;
  const LEAD_IN = 40;
  const SNIPPET = 160;
  const HEADINGS = "h1, h2, h3, h4, h5, h6";
  const TITLES = `${HEADINGS}, caption, figcaption`;
  const NAMES = `${TITLES}, dt, .entry-name`;
  const BLOCKS = `${NAMES}, p, li, dd, tr, pre, blockquote, summary, div, section, article, main`;
  const UNREAD = "svg, nav, button, .roller, .note-call, .reading-opener > p, .masthead, .blurb, .colophon, .terms";
  const WORD = /[\p{L}\p{N}]+/gu;
  // A singular and its plural are the same once these endings are off.
  const ENDINGS = { en: "ies|ie|y|[es]+", de: "[enrs]+", fr: "aux|al|[esx]+", es: "ces|z|[es]+", pt: "oes|ao|is|l|ns|m|[es]+", it: "h?[aeio]+", pl: "owie|ow|[aeioy]+" };
  const IRREGULAR = [[/^dice$/, "die"], [/^feet$/, "foot"], [/men$/, "man"], [/(l|ie|ar|ni|oo)ves$/, "$1f"], [/^([^aeiou]{2})s$/, "$1"]];
  const PLAIN = { ł: "l", ø: "o", đ: "d", ß: "ss", æ: "ae", œ: "oe", "’": "'", "‘": "'", "“": '"', "”": '"', "–": "-", "−": "-", "ς": "σ" };

  const field = document.getElementById("_search");
  const panel = document.getElementById("_found");
  const [status, list] = panel.children;
  let passages = null;

  // Neither case, accents nor the shape of a quotation mark should hide a word.
  const fold = (text) =>
    text.toLowerCase().normalize("NFKD").replace(/[\p{M}\u00ad]/gu, "").replace(/[^\0-~]/g, (c) => PLAIN[c] ?? c);

  const language = document.documentElement.lang.split("-")[0];
  const ending = new RegExp(`(?<=...)(${ENDINGS[language] ?? "s"})$`);
  const regular = (word) => IRREGULAR.reduce((form, [plural, singular]) => form.replace(plural, singular), word);
  const stemOf = (word) => (language === "en" ? regular(word) : word).replace(ending, "");

  function searchable(text) {
    const folded = fold(text);
    const words = folded.match(WORD) ?? [];
    return { folded, words: ` ${words.join(" ")}`, stems: ` ${words.map(stemOf).join(" ")} ` };
  }

  // The text of each block, in the page's order.
  function textsOf(main) {
    const texts = new Map();
    function collect(node) {
      const text = node.data ?? (node.matches(".die") ? `[${node.ariaLabel}]` : node.matches("td, th, br") ? " " : "");
      const block = node.parentElement.closest(BLOCKS);
      if (text && node.nodeType !== Node.COMMENT_NODE) texts.set(block, (texts.get(block) ?? "") + text);
      if (!node.matches?.(UNREAD)) node.childNodes.forEach(collect);
    }
    main.childNodes.forEach(collect);
    return [...texts].map(([block, raw]) => [block, raw.replace(/\s+/g, " ").trim()]).filter(([, text]) => text);
  }

  // A passage's `name` is what it is about, and its `rank` says how sure that is.
  function read() {
    let titles = [];
    const texts = textsOf(document.querySelector("main"));
    const own = texts.map(([block, text], index) => {
      titles = titles.filter(({ scope }) => scope?.contains(block));
      if (block.matches(TITLES)) titles.push({ text, id: block.id, scope: block.closest("figure, .box, section, article") });
      const place = [...new Set([titles[0]?.text, titles.at(-1)?.text])].join(" › ");
      const lead = block.querySelector(":scope > :is(th, td, strong):first-child")?.textContent.trim() ?? "";
      const isName = block.matches(NAMES);
      return {
        block, text, place,
        id: block.id || (titles.findLast(({ id }) => id)?.id ?? "_main"),
        shown: isName ? `${text} — ${texts[index + 1]?.[1] ?? ""}` : text,
        rank: block.matches(HEADINGS) ? 5 : isName ? 4 : 2,
        name: searchable(isName ? text : text.startsWith(lead) ? lead : ""),
        body: searchable(text),
        context: searchable(place),
      };
    });
    return [...own, ...indexed(new Map(own.map((passage) => [passage.block, passage])))];
  }

  // Each index entry is another name for the passages that it points to.
  function indexed(byBlock) {
    let main = "";
    return [...document.querySelectorAll(".terms li")].flatMap((entry) => {
      const own = entry.querySelector("b").textContent;
      const isSubEntry = entry.matches(".sub-term");
      if (!isSubEntry) main = own;
      const text = isSubEntry ? `${main}: ${own}` : own;
      return [...entry.querySelectorAll("a")].flatMap((link) => {
        const id = link.getAttribute("href").slice(1);
        const mark = document.getElementById(id);
        const isAfter = (block) => block.compareDocumentPosition(mark) & Node.DOCUMENT_POSITION_FOLLOWING;
        // A mark in a paragraph of its own belongs to the passage before it.
        const passage = mark && (byBlock.get(mark.closest(BLOCKS)) ?? byBlock.get([...byBlock.keys()].findLast(isAfter)));
        const name = searchable(text);
        return passage ? { ...passage, id, shown: `${text} — ${passage.text}`, rank: 4.5, name, body: name } : [];
      });
    });
  }

  // A whole word is best. The start of one is nearly as good, unless it is as short as "AC".
  function grade({ folded, words, stems }, word) {
    if (!word.words.trim()) return folded.includes(word.folded) ? 9 : 0;
    if (stems.includes(word.stems)) return 9;
    if (words.includes(word.words)) return word.folded.length > 3 ? 7 : 3;
    return folded.includes(word.folded) ? 1 : 0;
  }

  // Every word must be in the passage or its headings, and one in the passage itself.
  function score({ name, body, context, rank }, words, phrase) {
    const own = words.map((word) => grade(body, word));
    const grades = words.map((word, index) => own[index] || grade(context, word) / 2);
    if (!own.some(Boolean) || !grades.every(Boolean)) return 0;
    const mean = grades.reduce((sum, each) => sum + each) / words.length;
    const isNamed = words.every((word, index) => own[index] && grade(name, word) >= own[index]);
    const isExact = name.stems === phrase.stems;
    return mean + rank * (isNamed + isExact) + body.stems.includes(phrase.stems) / 2 + body.folded.includes(phrase.folded) / 4;
  }

  // Where a word is in a folded text: as a whole word if it can be, or else within others.
  function spansOf(folded, word) {
    const whole = [...folded.matchAll(WORD)].filter(([each]) => word.stems.includes(` ${stemOf(each)} `));
    const spans = whole.map((found) => [found.index, found.index + found[0].length]);
    for (let at = folded.indexOf(word.folded); at >= 0 && !whole.length; at = folded.indexOf(word.folded, at + 1)) {
      spans.push([at, at + word.folded.length]);
    }
    return spans;
  }

  function snippet(text, words) {
    const letters = [...text];
    const owners = letters.flatMap((letter, index) => Array(fold(letter).length).fill(index));
    const folded = letters.map(fold).join("");
    const marked = new Set(words.flatMap((word) => spansOf(folded, word)).flatMap((span) => owners.slice(...span)));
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

  // In a table's row, the reader is taken to the cell that matches best.
  function visit({ block, id }, words) {
    const match = (cell) => words.reduce((sum, word) => sum + grade(searchable(cell.textContent), word), 0);
    const target = [...(block.cells ?? [block])].reduce((best, cell) => (match(cell) > match(best) ? cell : best));
    panel.hidden = true;
    location.hash = id;
    target.dispatchEvent(new Event("sought", { bubbles: true }));
  }

  function item(passage, words) {
    const link = document.createElement("a");
    link.href = `#${passage.id}`;
    link.append(Object.assign(document.createElement("b"), { textContent: passage.place }));
    link.append(snippet(passage.shown, words));
    link.addEventListener("click", (event) => {
      if (event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      visit(passage, words);
    });
    const entry = document.createElement("li");
    entry.append(link);
    return entry;
  }

  function search() {
    const words = fold(field.value).split(/\s+/).filter(Boolean).map(searchable);
    panel.hidden = !words.length;
    passages ??= read();
    if (!words.length) return;
    const phrase = searchable(field.value.trim());
    const seen = new Set();
    const found = passages
      .map((passage) => ({ passage, points: score(passage, words, phrase) }))
      .sort((one, other) => other.points - one.points)
      .filter(({ passage, points }) => points && !seen.has(passage.block) && seen.add(passage.block));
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
      field.focus({ preventScroll: true });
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
    field.focus({ preventScroll: true });
    field.select();
  });
})();
