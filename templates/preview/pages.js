// Keeps the pictures of a PDF's pages current. Those in sight are drawn first.
class PagePictures {
  constructor(desk, onProgress) {
    this.desk = desk;
    this.onProgress = onProgress;
    desk.addEventListener("load", ({ target }) => this.finish(target), true);
    // The server refuses a version that a later build has replaced, and it may yet come back.
    desk.addEventListener("error", ({ target }) => (target.dataset.version = ""), true);
    addEventListener("scroll", () => this.loadStale(), { passive: true });
  }

  // Each page has a version, which changes when it looks different.
  update(versions) {
    const { desk } = this;
    while (desk.children.length > versions.length) desk.lastElementChild.remove();
    while (desk.children.length < versions.length) {
      const added = desk.appendChild(desk.lastElementChild.cloneNode());
      added.alt = `Page ${desk.children.length}`;
      added.dataset.version = "";
    }
    versions.forEach((version, index) => {
      const picture = desk.children[index];
      if (picture.dataset.version === version) return;
      picture.dataset.version = version;
      picture.dataset.next = `${location.pathname}?page=${index}&version=${version}`;
      picture.classList.add("stale");
    });
    this.loadStale();
  }

  get staleInSight() {
    return [...this.desk.querySelectorAll(".stale")].filter((picture) => {
      const { top, bottom } = picture.getBoundingClientRect();
      return bottom > 0 && top < innerHeight;
    });
  }

  // The others are lazy, so the browser asks for each when it comes near.
  loadStale() {
    const inSight = this.staleInSight;
    for (const picture of inSight.length ? inSight : this.desk.querySelectorAll("[data-next]")) {
      if (!picture.dataset.next) continue;
      picture.loading = inSight.length ? "eager" : "lazy";
      picture.src = picture.dataset.next;
      delete picture.dataset.next;
    }
    this.onProgress();
  }

  finish(picture) {
    if (picture.currentSrc.endsWith(`=${picture.dataset.version}`)) picture.classList.remove("stale");
    this.loadStale();
  }
}
