// Tables and charts on every page: a wide one scrolls by itself.
(() => {
  "use strict";

  const overflows = (scroller) => scroller.scrollWidth > scroller.clientWidth + 1;

  // The keyboard can scroll only what it can reach.
  const overflow = new ResizeObserver((changes) => {
    for (const { target } of changes) {
      if (overflows(target)) target.tabIndex = 0;
      else target.removeAttribute("tabindex");
    }
  });

  for (const shown of document.querySelectorAll("figure.table > table, .chart > .plot:only-of-type")) {
    const scroller = document.createElement("div");
    scroller.className = "scroller";
    if (shown.viewBox) scroller.style.setProperty("--drawn", shown.viewBox.baseVal.width);
    shown.replaceWith(scroller);
    scroller.append(shown);
    overflow.observe(scroller);
  }

  // A table that is too wide for the text may borrow the margins before it scrolls.
  document.fonts.ready.then(() => {
    const cramped = [...document.querySelectorAll(".table > .scroller")].filter(overflows);
    for (const scroller of cramped) scroller.parentElement.classList.add("wide");
  });
})();
