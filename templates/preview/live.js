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
  let shown;
  const events = new EventSource(`/_events?view=${encodeURIComponent(view)}`);
  events.onerror = () => {
    status.textContent = "Stopped";
    shown = undefined;
  };
  events.onmessage = ({ data }) => {
    if (data === shown) return;
    shown = data;
    const state = JSON.parse(data);
    if (state.version !== version) {
      events.close();
      sessionStorage.setItem(place, scrollY);
      location.reload();
      return;
    }
    panel.className = state.errors.length ? "failed" : "";
    faults.textContent = [...state.errors, ...state.warnings].join("\n\n");
    faults.hidden = !state.errors.length;
    if (state.errors.length) status.textContent = count(state.errors, "error");
    else if (state.building) status.textContent = "Laying out…";
    else status.textContent = state.warnings.length ? count(state.warnings, "warning") : "Up to date";
    views.replaceChildren(...state.views.map((path) => new Option(path)));
    views.value = view;
  };
})();
