// Fits each panel's columns to the window, marks the tab in view, and keeps the reader's place.
(() => {
  "use strict";
  const bar = document.querySelector(".panel-tabs");
  const tabs = [...(bar?.children ?? [])];
  const parts = [...document.querySelectorAll(".screen-title, .panel-title, .block")];
  let place = null;
  let width = innerWidth;

  // From the highest line that the bars leave clear.
  function topOf(element) {
    const line = parseFloat(getComputedStyle(document.documentElement).scrollPaddingTop);
    return element.getBoundingClientRect().top - line;
  }

  // Columns are as wide as their tables need, so that none scrolls while the window has room.
  function fit(panel) {
    const blocks = [...panel.querySelectorAll(".together:not(.across)")];
    panel.classList.add("measuring");
    const widths = blocks.map((block) => Math.ceil(block.getBoundingClientRect().width));
    panel.classList.remove("measuring");
    const half = (panel.clientWidth - parseFloat(getComputedStyle(panel).columnGap)) / 2;
    blocks.forEach((block, index) => block.classList.toggle("too-wide", widths[index] > half));
    panel.style.setProperty("--widest", `${Math.max(0, ...widths.filter((w) => w <= half))}px`);
  }

  function fitAll() {
    width = innerWidth;
    document.querySelectorAll(".blocks").forEach(fit);
    if (!place) return;
    scrollBy(0, topOf(place.part) - place.share * place.part.offsetHeight);
    place.scrollY = scrollY;
  }

  // A scroll of our own making must not move the place, or it would drift with each turn.
  function notePlace() {
    if (innerWidth !== width || place?.scrollY === scrollY) return;
    const part = parts.find((each) => topOf(each) + each.offsetHeight > 1);
    place = part && scrollY ? { part, share: topOf(part) / part.offsetHeight, scrollY } : null;
  }

  // Of blocks that start side by side, the one that was asked for wins.
  function markTab() {
    const top = (tab) => topOf(document.querySelector(tab.hash));
    const asked = tabs.find((tab) => tab.hash === location.hash && Math.abs(top(tab)) < 2);
    const begun = tabs.filter((tab) => top(tab) < innerHeight / 8).sort((one, other) => top(other) - top(one));
    const current = asked ?? begun[0] ?? tabs[0];
    if (!current || current.hasAttribute("aria-current")) return;
    bar.querySelector("[aria-current]")?.removeAttribute("aria-current");
    current.setAttribute("aria-current", "location");
    bar.scrollLeft = current.offsetLeft - (bar.clientWidth - current.offsetWidth) / 2;
  }

  fitAll();
  markTab();
  document.fonts.ready.then(fitAll);
  // A phone's address bar changes only the height, and does so in the middle of a scroll.
  addEventListener("resize", () => innerWidth !== width && fitAll());
  addEventListener("scroll", notePlace);
  addEventListener("scroll", markTab);
  addEventListener("hashchange", markTab);
})();
