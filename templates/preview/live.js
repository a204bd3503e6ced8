// Reloads the page when a build changes it, and lays that build's diagnostics over it.
(() => {
  const { view, version } = document.currentScript.dataset;
  const add = (parent, tag) => parent.appendChild(document.createElement(tag));
  const panel = add(document.body, "aside");
  panel.id = "_preview";
  const faults = add(panel, "pre");
  faults.hidden = true;
  faults.setAttribute("role", "alert");
  const bar = add(panel, "div");
  const status = add(bar, "button");
  const views = add(bar, "select");
  views.setAttribute("aria-label", "Page to preview");
  status.onclick = () => (faults.hidden = !faults.hidden || !faults.textContent);
  views.onchange = () => {
    const path = views.value.split("/").map(encodeURIComponent).join("/");
    location.href = `/${path}${path.endsWith(".pdf") ? "?pages" : ""}`;
  };

  const place = `rulewright preview ${view}`;
  const top = sessionStorage.getItem(place);
  sessionStorage.removeItem(place);
  if (top !== null) {
    const restore = () => scrollTo({ top: Number(top), behavior: "instant" });
    restore();
    document.fonts.ready.then(restore);
  }

  const count = (list, word) => `${list.length} ${word}${list.length === 1 ? "" : "s"}`;
  const summary = (state) => {
    if (state.building) return "Laying out…";
    if (state.errors.length) return count(state.errors, "error");
    if (!state.views.includes(view)) return "No such page";
    return state.warnings.length ? count(state.warnings, "warning") : "Up to date";
  };

  let shown;
  const show = (text) => {
    if (text === shown) return;
    shown = text;
    const state = JSON.parse(text);
    if (state.version !== version) {
      status.textContent = "Loading…";
      sessionStorage.setItem(place, scrollY);
      location.reload();
      return;
    }
    panel.className = state.errors.length ? "failed" : "";
    faults.textContent = [...state.errors, ...state.warnings].join("\n\n");
    faults.hidden = !state.errors.length;
    status.textContent = summary(state);
    views.replaceChildren(...state.views.map((path) => new Option(path)));
    views.value = view;
  };
  const forget = (words) => {
    status.textContent = words;
    shown = undefined;
  };

  // Short requests, since a browser allows all its tabs only six open connections to one server.
  const ask = async () => {
    try {
      const address = `/_state?view=${encodeURIComponent(view)}`;
      show(await (await fetch(address, { signal: AbortSignal.timeout(10000) })).text());
    } catch {
      forget("Stopped");
    }
  };
  const keepAsking = () => ask().then(() => setTimeout(keepAsking, 150));
  keepAsking();
  // A browser lets a tab that is out of sight ask only now and then.
  document.addEventListener("visibilitychange", () => {
    forget("Checking…");
    ask();
  });
})();
