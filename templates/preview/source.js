// Opens the editor beside the page when a block is clicked. The editor is a page of the bench's
// origin: this page, which a book has a hand in, can tell it what to open, and nothing else.
class SourcePane {
  static CONTROLS = "a[href], button, input, select, textarea, label, summary, [contenteditable], #_preview";
  #frame = null;

  constructor(blocks, bench, view) {
    Object.assign(this, { blocks, bench, view, storageKey: `rulewright source ${view}` });
    document.addEventListener("click", (event) => {
      const isPlain = !(event.ctrlKey || event.metaKey || event.shiftKey) && getSelection().isCollapsed;
      const block = isPlain && !event.target.closest(SourcePane.CONTROLS) && blocks.under(event);
      if (block) this.open(block);
    });
    addEventListener("message", ({ origin, data }) => origin === bench && data === "close" && this.#close());
    if (sessionStorage.getItem(this.storageKey)) this.#addFrame({ resume: "" });
  }

  // For the keyboard: opens the first block in sight.
  toggle() {
    const [block] = this.blocks.inSight();
    if (this.#frame) this.#close();
    else if (block) this.open(block);
  }

  async open(block) {
    if (!this.#frame) this.#keepingPlace([block], () => this.#addFrame({}));
    this.blocks.mark(block);
    await this.loaded;
    this.#frame?.contentWindow.postMessage(readPlace(block.at), this.bench);
  }

  #addFrame(query) {
    const src = `${this.bench}/editor?${new URLSearchParams({ view: this.view, ...query })}`;
    this.#frame = Object.assign(document.createElement("iframe"), { id: "_source", title: "Source", src });
    this.loaded = new Promise((resolve) => (this.#frame.onload = resolve)).then(() => this.#frame?.focus());
    document.body.append(this.#frame);
    sessionStorage.setItem(this.storageKey, "open");
  }

  #close() {
    this.#keepingPlace(this.blocks.inSight(), () => this.#frame?.remove());
    this.#frame = null;
    this.blocks.mark(null);
    sessionStorage.removeItem(this.storageKey);
  }

  #keepingPlace([block], change) {
    const top = block?.edges().top;
    change();
    if (block && scrollY) scrollBy({ top: block.edges().top - top, behavior: "instant" });
  }
}
