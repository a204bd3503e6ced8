// Two things that a style sheet cannot do. Without this script, the words are all still there.
(() => {
  "use strict";
  // `typeset/galley/capitals.py` has the same pattern.
  const DICE = /(?<![\p{L}\d_])(\d*d(?:\d|%|F\b)\w*)/u;
  const INITIAL = /^\s*(\P{L}{0,2}\p{L}\p{M}*)/u;

  const span = (className, textContent) => Object.assign(document.createElement("span"), { className, textContent });

  function textsIn(root) {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    const texts = [];
    while (walker.nextNode()) texts.push(walker.currentNode);
    return texts;
  }

  // `1d6` stays `1d6` in a heading that is set in capitals.
  const inCapitals = (text) => DICE.test(text.data) && getComputedStyle(text.parentElement).textTransform !== "none";
  for (const text of textsIn(document.body).filter(inCapitals)) {
    // One element holds the pieces, or in a flex box each would be an item.
    const whole = document.createElement("span");
    whole.append(...text.data.split(DICE).map((piece, index) => (index % 2 ? span("as-typed", piece) : piece)));
    text.replaceWith(whole);
  }

  // A browser's search does not join a dropped capital to its word. So a copy is dropped instead.
  for (const paragraph of document.querySelectorAll(".initial-2, .initial-3")) {
    const text = textsIn(paragraph).find(({ data }) => data.trim());
    const [opening, initial] = INITIAL.exec(text?.data) ?? [];
    if (!text || !initial) continue;
    paragraph.dataset.initial = initial;
    text.before(span("undropped", opening));
    text.deleteData(0, opening.length);
  }
})();
