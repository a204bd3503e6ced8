// The blocks of the page in view. Each has `at`, its file and line, `words`, its start, and `edges()`.
class Blocks {
  static REMEMBERED = 6;

  inSight() {
    const top = parseFloat(getComputedStyle(document.documentElement).scrollPaddingTop) || 0;
    return this.all().filter((block) => {
      const edges = block.edges();
      return edges.bottom > Math.max(top, edges.top) && edges.top < innerHeight;
    });
  }

  // Several blocks are noted, since an edit may change or remove some.
  bookmark(blocks = this.inSight().slice(0, Blocks.REMEMBERED)) {
    return { scrollY, blocks: blocks.map(({ at, words, page, edges }) => ({ at, words, page, top: edges().top })) };
  }

  // What has become of a bookmark's block: the nearest of its file with the same words, or else with any.
  find(bookmark) {
    const all = this.all();
    for (const needsWords of [true, false]) {
      for (const old of bookmark.blocks) {
        const { path, line } = readPlace(old.at);
        const distance = (block) => Math.abs(readPlace(block.at).line - line);
        const alike = all.filter((b) => (!needsWords || b.words === old.words) && readPlace(b.at).path === path);
        if (alike.length) return { old, block: alike.reduce((a, b) => (distance(b) < distance(a) ? b : a)) };
      }
    }
  }

  // Returns whether it could.
  returnTo(bookmark) {
    const found = bookmark.scrollY > 0 && this.find(bookmark);
    if (found) scrollBy({ top: found.block.edges().top - found.old.top, behavior: "instant" });
    return Boolean(found);
  }
}

function readPlace(at) {
  const colon = at.lastIndexOf(":");
  return { path: at.slice(0, colon), line: Number(at.slice(colon + 1)) };
}

class WebBlocks extends Blocks {
  all() {
    return [...document.querySelectorAll("[data-at]:not(:has([data-at]))")].map(this.#of);
  }

  under({ target }) {
    const element = target.closest("[data-at]");
    return element && this.#of(element);
  }

  mark(block) {
    document.querySelector(".preview-opened")?.classList.remove("preview-opened");
    block?.element.classList.add("preview-opened");
  }

  #of(element) {
    const words = element.textContent.trim().slice(0, 80);
    return { at: element.dataset.at, words, element, edges: () => element.getBoundingClientRect() };
  }
}

// A line round a block that is only part of a picture.
class Outline {
  #element = document.body.appendChild(document.createElement("div"));
  block = null;

  constructor(kind) {
    Object.assign(this.#element, { className: `preview-outline ${kind}`, hidden: true });
  }

  show(block = this.block) {
    this.block = block;
    this.#element.hidden = !block;
    if (!block) return;
    const { left, top, right, bottom } = block.edges();
    const lengths = { left: left + scrollX, top: top + scrollY, width: right - left, height: bottom - top };
    for (const [name, length] of Object.entries(lengths)) this.#element.style[name] = `${length}px`;
  }
}

// The pictures of a PDF's pages. The server knows where its text is.
class PageBlocks extends Blocks {
  // As a share of the page's width: a line of text is not all that a reader would aim at.
  static REACH = 0.03;
  #pages = [];
  #requests = 0;
  #opened = new Outline("preview-opened");

  constructor(desk) {
    super();
    this.desk = desk;
    const pointed = new Outline("preview-pointed");
    desk.addEventListener("mousemove", (event) => {
      const block = this.under(event);
      desk.style.cursor = block ? "pointer" : "";
      pointed.show(block ?? null);
    });
    desk.addEventListener("mouseleave", () => pointed.show(null));
    new ResizeObserver(() => [pointed, this.#opened].forEach((outline) => outline.show())).observe(desk);
  }

  mark(block) {
    this.#opened.show(block);
  }

  async refresh() {
    const request = ++this.#requests;
    const pages = await fetch(`${location.pathname}?areas`).then((reply) => reply.json()).catch(() => []);
    if (request !== this.#requests) return;
    const bookmark = this.bookmark();
    const opened = this.#opened.block;
    this.#pages = pages.map((areas, page) => areas.map((area) => this.#of(area, page)));
    if (opened) this.mark(this.find({ blocks: [opened] })?.block ?? null);
    // The pages stay still while the text only moves about on them.
    const found = this.find(bookmark);
    if (found && found.block.page !== found.old.page) this.returnTo(bookmark);
  }

  all() {
    return this.#pages.slice(0, this.desk.children.length).flat();
  }

  under({ target, clientX: x, clientY: y }) {
    const distance = (block) => {
      const { left, top, right, bottom } = block.edges();
      return Math.hypot(Math.max(left - x, 0, x - right), 2 * Math.max(top - y, 0, y - bottom));
    };
    const blocks = this.#pages[[...this.desk.children].indexOf(target)] ?? [];
    const near = blocks.filter((block) => distance(block) < PageBlocks.REACH * target.width);
    return near.sort((a, b) => distance(a) - distance(b))[0];
  }

  #of([at, left, top, right, bottom, words], page) {
    const edges = () => {
      // A later build may have fewer pages.
      const { x, y, width, height } = this.desk.children[page]?.getBoundingClientRect() ?? new DOMRect();
      return { left: x + left * width, right: x + right * width, top: y + top * height, bottom: y + bottom * height };
    };
    return { at, words, page, edges };
  }
}
