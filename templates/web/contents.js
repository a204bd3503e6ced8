// Keeps the contents in step with the reader: it marks the section in view, and opens its chapter.
(() => {
  "use strict";
  const nav = document.getElementById("_contents");
  const places = [...nav.querySelectorAll("a")].map((link) => ({
    link,
    heading: document.getElementById(link.getAttribute("href").slice(1)),
  }));
  let current = null;
  let isDue = false;

  function follow() {
    isDue = false;
    const line = innerHeight / 4;
    const here = places.findLast(({ heading }) => heading.getBoundingClientRect().top < line);
    const link = (here ?? places[0])?.link;
    if (!link || link === current) return;
    current?.removeAttribute("aria-current");
    link.setAttribute("aria-current", "location");
    current = link;
    reveal();
  }

  // Not `scrollIntoView`, which would also move the place where Tab starts.
  function reveal() {
    const offset = current.getBoundingClientRect().top - nav.getBoundingClientRect().top;
    if (offset < 0 || offset > nav.clientHeight - 40) nav.scrollTop += offset - nav.clientHeight / 3;
  }

  addEventListener("scroll", () => {
    if (!isDue) requestAnimationFrame(follow);
    isDue = true;
  });
  nav.addEventListener("toggle", () => current && reveal());
  nav.addEventListener("click", (event) => {
    if (event.target.closest("a") && nav.matches(":popover-open")) nav.hidePopover();
  });
  follow();
})();
