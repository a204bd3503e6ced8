// A panel's columns are as wide as its tables need, so that none scrolls while the window has room.
(() => {
  "use strict";

  function fit(panel) {
    const blocks = [...panel.querySelectorAll(".together:not(.across)")];
    panel.classList.add("measuring");
    const widths = blocks.map((block) => Math.ceil(block.getBoundingClientRect().width));
    panel.classList.remove("measuring");
    const half = (panel.clientWidth - parseFloat(getComputedStyle(panel).columnGap)) / 2;
    blocks.forEach((block, index) => block.classList.toggle("too-wide", widths[index] > half));
    panel.style.setProperty("--widest", `${Math.max(0, ...widths.filter((w) => w <= half))}px`);
  }

  const fitAll = () => document.querySelectorAll(".blocks").forEach(fit);
  fitAll();
  document.fonts.ready.then(fitAll);
  addEventListener("resize", fitAll);
})();
