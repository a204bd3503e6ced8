// Light or dark. This runs before the page is drawn, so that it never flashes the wrong one.
(() => {
  "use strict";
  const KEY = "rulewright-scheme";
  const root = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)");
  const usual = () => (system.matches ? "dark" : "light");
  let chosen = null;

  function show() {
    root.dataset.scheme = chosen ?? usual();
    document.getElementById("_scheme")?.setAttribute("aria-pressed", root.dataset.scheme === "dark");
  }

  function toggle() {
    const next = root.dataset.scheme === "dark" ? "light" : "dark";
    chosen = next === usual() ? null : next;
    show();
    try {
      if (chosen) localStorage.setItem(KEY, chosen);
      else localStorage.removeItem(KEY);
    } catch {
      // Where storage is refused, the choice lasts for this page.
    }
  }

  try {
    chosen = localStorage.getItem(KEY);
  } catch {
    // Then there is no earlier choice.
  }
  show();
  system.addEventListener("change", show);
  document.addEventListener("DOMContentLoaded", () => {
    show();
    document.getElementById("_scheme")?.addEventListener("click", toggle);
  });
})();
