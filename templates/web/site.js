// A table or chart that is too wide scrolls by itself, and a table keeps its row names in view.
(() => {
  "use strict";
  const MOST_PINNED = 0.6;

  const overflows = (scroller) => scroller.scrollWidth > scroller.clientWidth + 1;

  // A cell's edges, in the direction of reading.
  function edgesOf(cell) {
    const { left, right } = cell.getBoundingClientRect();
    return document.dir === "rtl" ? { start: -right, end: -left } : { start: left, end: right };
  }

  // Where the row names are. Each part of a folded table has its own, which cover those before.
  function nameColumns(table) {
    const rows = [...table.querySelectorAll(":scope > tbody > tr")];
    const cells = rows.reduce((most, row) => (row.cells.length > most.length ? [...row.cells] : most), []);
    const count = Math.max(1, cells.findIndex((cell) => !cell.matches("th, .key") || cell.matches(".fold")));
    const headings = [...(table.tHead?.rows[0]?.cells ?? [])].map((cell) => cell.textContent);
    const isRepeat = (index) => headings.length === cells.length && headings[0] && headings[index] === headings[0];
    return cells
      .filter((cell, index) => !index || cell.matches(".fold") || isRepeat(index))
      .map((cell) => ({ start: edgesOf(cell).start, end: edgesOf(cells[cell.cellIndex + count - 1] ?? cell).end }));
  }

  function pinNames(scroller, table) {
    const cells = [...table.rows].flatMap((row) => [...row.cells]);
    for (const cell of cells) cell.classList.remove("pinned");
    const columns = nameColumns(table);
    const width = Math.max(0, ...columns.map(({ start, end }) => end - start));
    const shown = Math.min(width, scroller.clientWidth * MOST_PINNED);
    for (const [cell, { start, end }] of cells.map((each) => [each, edgesOf(each)])) {
      const names = columns.find((column) => start > column.start - 1 && end < column.end + 1);
      if (names) {
        cell.classList.add("pinned");
        cell.style.setProperty("--pinned-at", `${start - names.start + shown - width}px`);
      } else if (cell.colSpan > 1 && !cell.querySelector(".spanning")) {
        const text = Object.assign(document.createElement("span"), { className: "spanning" });
        text.append(...cell.childNodes);
        cell.append(text);
      }
    }
    scroller.style.setProperty("--pinned-width", `${shown}px`);
  }

  // The keyboard can scroll only what it can reach.
  function update(scroller) {
    if (!overflows(scroller)) return scroller.removeAttribute("tabindex");
    scroller.tabIndex = 0;
    if (scroller.firstElementChild.rows) pinNames(scroller, scroller.firstElementChild);
  }

  // In the next frame, since an observer may not change the size of what it observes.
  const sizes = new ResizeObserver((changes) => {
    const scrollers = new Set(changes.map(({ target }) => target.closest(".scroller")));
    requestAnimationFrame(() => scrollers.forEach(update));
  });

  for (const shown of document.querySelectorAll("figure.table > table, .chart > .plot:only-of-type")) {
    const scroller = document.createElement("div");
    scroller.className = "scroller";
    if (shown.viewBox) scroller.style.setProperty("--drawn", shown.viewBox.baseVal.width);
    shown.replaceWith(scroller);
    scroller.append(shown);
    sizes.observe(scroller);
    sizes.observe(shown);
  }

  // The table may have been hidden until now.
  document.addEventListener("sought", ({ target }) => {
    if (target.closest(".scroller")) update(target.closest(".scroller"));
  });

  // A table that is too wide for the text may borrow the margins before it scrolls.
  document.fonts.ready.then(() => {
    const cramped = [...document.querySelectorAll(".table > .scroller")].filter(overflows);
    for (const scroller of cramped) scroller.parentElement.classList.add("wide");
  });
})();
