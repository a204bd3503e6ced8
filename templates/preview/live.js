// Brings the page up to date after each build, and lays that build's diagnostics over it.
(() => {
  const { view, version, bench } = document.currentScript.dataset;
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

  const desk = document.querySelector(".preview-desk > .preview-pages");
  const blocks = desk ? new PageBlocks(desk) : new WebBlocks();
  const source = new SourcePane(blocks, bench, view);
  Object.assign(add(bar, "button"), { textContent: "Source", onclick: () => source.toggle() });
  Object.assign(add(bar, "a"), { textContent: "Bench", href: `${bench}/?${new URLSearchParams({ view })}` });

  const place = `rulewright preview ${view}`;
  const bookmark = JSON.parse(sessionStorage.getItem(place));
  sessionStorage.removeItem(place);
  if (bookmark) {
    const restore = () => blocks.returnTo(bookmark) || scrollTo({ top: bookmark.scrollY, behavior: "instant" });
    restore();
    document.fonts.ready.then(restore);
  }
  // The browser's own way of keeping the place, by pixels, is for reloads that are not ours.
  addEventListener("beforeunload", () => (history.scrollRestoration = sessionStorage.getItem(place) ? "manual" : "auto"));

  const count = (list, word) => `${list.length} ${word}${list.length === 1 ? "" : "s"}`;
  const summary = (state) => {
    if (state.building) return "Laying out…";
    if (state.errors.length) return count(state.errors, "error");
    if (!state.views.includes(view)) return "No such page";
    return state.warnings.length ? count(state.warnings, "warning") : "Up to date";
  };

  let state;
  const showStatus = () => {
    if (state) status.textContent = pictures?.staleInSight.length ? "Drawing…" : summary(state);
  };
  const pictures = desk && new PagePictures(desk, showStatus);

  // Returns whether it is news.
  const show = (latest) => {
    const isNews = latest.tag !== state?.tag;
    state = latest;
    if (pictures && state.pages.length) {
      pictures.update(state.pages);
      if (isNews && !state.building) blocks.refresh();
    } else if (state.version !== version) {
      status.textContent = "Loading…";
      sessionStorage.setItem(place, JSON.stringify(blocks.bookmark()));
      location.reload();
      return new Promise(() => {});
    }
    if (!isNews) return false;
    panel.className = state.errors.length ? "failed" : "";
    faults.textContent = [...state.errors, ...state.warnings].join("\n\n");
    faults.hidden = !state.errors.length;
    showStatus();
    views.replaceChildren(...state.views.map((path) => new Option(path)));
    views.value = view;
    return true;
  };
  const forget = (words) => {
    status.textContent = words;
    state = undefined;
  };

  // The server holds its answer back for a moment, until it differs from the last one.
  const ask = async () => {
    try {
      const query = new URLSearchParams({ view, after: state?.tag ?? "" });
      const answer = await fetch(`/_state?${query}`, { signal: AbortSignal.timeout(10000) });
      const latest = await answer.json();
      return (await show(latest)) || latest.waited;
    } catch {
      forget("Stopped");
      return false;
    }
  };
  const keepAsking = async () => {
    setTimeout(keepAsking, !document.hidden && (await ask()) ? 0 : 150);
  };
  keepAsking();
  // A tab that is out of sight does not ask, so that the build starts with one that is in sight.
  document.addEventListener("visibilitychange", () => forget("Checking…"));
})();
