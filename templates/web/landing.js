// Takes the reader to a search result or an indexed term, with the start of its rule in view.
// A `sought` event on an element asks for this. It bubbles, so a page can first open a hidden part.
(() => {
  "use strict";
  const HEADINGS = "h1, h2, h3, h4, h5, h6";
  const BLOCKS = `${HEADINGS}, p, li, dt, dd, tr, caption, figcaption, pre, blockquote, summary, div, section, article`;
  const topOf = (element) => element.getBoundingClientRect().top;

  // The heading, or else the list, box or table around the block, if that leaves the block in view.
  function startOf(block) {
    const part = block.closest("article, section") ?? block;
    const heading = [...part.querySelectorAll(HEADINGS)].findLast((each) => topOf(each) <= topOf(block));
    const around = [".box", "figure, ul, ol"].map((selector) => block.closest(selector));
    return [heading, ...around].find((start) => start && topOf(block) - topOf(start) < innerHeight * 0.4) ?? block;
  }

  function land(target) {
    const block = target.closest(BLOCKS);
    const scroller = block.closest(".scroller[tabindex]");
    document.querySelector(".sought")?.classList.remove("sought");
    block.closest("details")?.setAttribute("open", "");
    block.classList.add("sought");
    block.tabIndex = -1;
    block.focus({ preventScroll: true });
    if (scroller) target.scrollIntoView({ block: "center", inline: "center" });
    const start = scroller ?? startOf(block);
    start.scrollIntoView({ block: start.matches("tr") ? "center" : "start" });
  }

  const termAt = (hash) => document.getElementById(decodeURIComponent(hash.slice(1)))?.closest(".term");
  const seek = (term) => term?.dispatchEvent(new Event("sought", { bubbles: true }));

  addEventListener("sought", (event) => land(event.target));
  // An index mark often ends its paragraph, which the browser would leave hidden above.
  document.addEventListener("click", (event) => {
    const link = event.target.closest('main a[href^="#"]:not(svg a)');
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey || !termAt(link.hash)) return;
    event.preventDefault();
    location.hash = link.hash;
    seek(termAt(link.hash));
  });
  // After Back or a reload, the browser restores the reader's own place.
  addEventListener("load", () => {
    if (performance.getEntriesByType("navigation")[0]?.type !== "navigate") return;
    document.fonts.ready.then(() => seek(document.querySelector(".term:target")));
  });
})();
