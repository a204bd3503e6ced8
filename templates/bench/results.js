// The cards of results, in the order of their swings. An old card stays, dimmed, until its new one comes.
import { byId } from "./ask.js";

const FAULTS = 0;
const MOST_SWINGS = 8;

export class Results {
  #cards = new Map();
  #order = [];

  get movedCount() {
    return byId("cards").querySelectorAll(":scope > :not([hidden], [aria-busy])").length;
  }

  dim() {
    for (const { element } of this.#cards.values()) element.ariaBusy = "true";
    byId("swings").ariaBusy = "true";
  }

  // `ids` are those of all the cards that are to come.
  expect(ids) {
    this.#order = ids;
    for (const [id, { element }] of this.#cards) {
      if (ids.includes(id)) continue;
      element.remove();
      this.#cards.delete(id);
    }
  }

  add(cards) {
    for (const [id, card] of Object.entries(cards)) {
      const old = this.#cards.get(id);
      const element = old?.element ?? document.createElement("div");
      Object.assign(element, { id: id.replace("formulas", "formula-answer"), ariaBusy: null, hidden: !card.html });
      if (old?.html !== card.html) element.innerHTML = card.html;
      this.#cards.set(id, { ...card, element });
    }
    this.#arrange();
  }

  #arrange() {
    const cards = this.#order.filter((id) => id !== "formulas").flatMap((id) => this.#cards.get(id) ?? []);
    cards.sort((a, b) => a.rank[0] - b.rank[0] || a.rank[1] - b.rank[1]);
    fill(byId("formula-card"), [this.#cards.get("formulas") ?? []].flat());
    fill(byId("faults"), cards.filter((card) => card.rank[0] === FAULTS));
    fill(byId("cards"), cards.filter((card) => card.rank[0] !== FAULTS));
    const lines = cards.filter((card) => card.summary).slice(0, MOST_SWINGS).map(({ summary, element }) =>
      Object.assign(document.createElement("li"), { innerHTML: summary, ariaBusy: element.ariaBusy }),
    );
    byId("swings").querySelector("ol").replaceChildren(...lines);
    Object.assign(byId("swings"), { hidden: !lines.length, ariaBusy: null });
  }
}

// A card that is already in its place is not moved, so it keeps the focus and its scroll position.
function fill(parent, cards) {
  cards.forEach(({ element }, index) => {
    if (parent.children[index] !== element) parent.insertBefore(element, parent.children[index] ?? null);
  });
  while (parent.children.length > cards.length) parent.lastElementChild.remove();
}
