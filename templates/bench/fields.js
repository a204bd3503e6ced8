// The options' controls and the tables' cells. Each remembers the value that its file has.
const isSwitch = (input) => input.type === "checkbox";
const read = (input) => (isSwitch(input) ? String(input.checked) : input.value);
const original = (input) => input.closest(".field").dataset.old;
const NUMBER = /^(\D*?)([-+−]?)(\d+)(?:([.,])(\d+))?(\D*)$/;

export class Fields {
  #changed = new Map();

  constructor(root, onChange) {
    this.inputs = [...root.querySelectorAll("[data-id]")];
    this.byId = Map.groupBy(this.inputs, (input) => input.dataset.id);
    this.onChange = onChange;
    root.addEventListener("input", ({ target }) => this.change(target.dataset.id, read(target)));
    root.addEventListener("keydown", (event) => this.#press(event));
    // Tab enters and leaves a table in one step, at the cell that was last used.
    for (const table of root.querySelectorAll("table")) {
      let entrance = table.querySelector("[data-id]");
      if (entrance) entrance.tabIndex = 0;
      table.addEventListener("focusin", ({ target }) => {
        entrance.tabIndex = -1;
        (entrance = target).tabIndex = 0;
      });
    }
  }

  get values() {
    return Object.fromEntries(this.#changed);
  }

  get count() {
    return this.#changed.size;
  }

  // With no value, it goes back to the file's.
  change(id, value) {
    this.#set(id, value);
    this.onChange();
  }

  discard() {
    for (const id of [...this.#changed.keys()]) this.#set(id);
    this.onChange();
  }

  markInvalid(ids) {
    for (const input of this.inputs.filter((each) => each.ariaInvalid)) input.ariaInvalid = null;
    for (const input of ids.flatMap((id) => this.byId.get(id))) input.ariaInvalid = "true";
  }

  // An id is a place in a file, so after an edit of that file only the label finds a value again.
  describe() {
    return [...this.#changed].map(([id, value]) => {
      const [input] = this.byId.get(id);
      return { id, value, label: input.dataset.label, old: original(input) };
    });
  }

  // Returns the labels of those that are gone, or that the file now gives another value.
  restore(described) {
    const lost = [];
    for (const { id, value, label, old } of described) {
      const alike = this.inputs.filter((input) => input.dataset.label === label && original(input) === old);
      const found = alike.length === 1 ? alike[0] : alike.find((input) => input.dataset.id === id);
      if (found) this.#set(found.dataset.id, value);
      else lost.push(`${label} (${value})`);
    }
    return lost;
  }

  #set(id, value) {
    const inputs = this.byId.get(id);
    const isChanged = value !== undefined && value.trim() !== original(inputs[0]);
    if (isChanged) this.#changed.set(id, value);
    else this.#changed.delete(id);
    for (const input of inputs) {
      const shown = value ?? original(input);
      if (isSwitch(input)) input.checked = shown === "true";
      else if (input.value !== shown) input.value = shown;
      input.closest(".field").classList.toggle("changed", isChanged);
    }
  }

  #press(event) {
    const { target: input, key } = event;
    const step = { ArrowUp: 1, ArrowDown: -1 }[key];
    if (!input.dataset.id || event.isComposing || event.ctrlKey || event.metaKey) return;
    if (key === "Escape") {
      this.change(input.dataset.id);
    } else if (input.closest("td") && event.altKey && step) {
      this.change(input.dataset.id, stepped(input.value, step));
    } else {
      const next = input.closest("td") && !event.shiftKey && !event.altKey && neighbour(input, key);
      if (!next) return;
      next.focus();
      next.select();
    }
    event.preventDefault();
  }
}

// A cell that holds one number, with its last digit stepped: `+1`, `25%`, `1.5` or `2 dice`.
function stepped(text, step) {
  const [isNumber, before, sign, whole, mark = "", places = "", after] = NUMBER.exec(text) ?? [];
  if (!isNumber) return text;
  const scaled = Number(whole + places) * (sign && sign !== "+" ? -1 : 1) + step;
  const digits = (Math.abs(scaled) / 10 ** places.length).toFixed(places.length).replace(".", mark);
  return before + (scaled < 0 ? "-" : sign && "+") + digits + after;
}

// Where a key leads, unless it has a use inside the input.
function neighbour(input, key) {
  const { selectionStart: start, selectionEnd: end, value } = input;
  const isWhole = start === 0 && end === value.length;
  const [atStart, atEnd] = [isWhole || end === 0, isWhole || start === value.length];
  const isOneLine = input.tagName === "INPUT";
  const cell = input.closest("td");
  const inRow = [...cell.parentElement.querySelectorAll("[data-id]")];
  const inColumn = [...cell.closest("tbody").querySelectorAll(`td:nth-child(${cell.cellIndex + 1}) [data-id]`)];
  const after = (list, count) => list[list.indexOf(input) + count];
  if (key === "ArrowLeft" && atStart) return after(inRow, -1);
  if (key === "ArrowRight" && atEnd) return after(inRow, 1);
  if (key === "ArrowUp" && (isOneLine || atStart)) return after(inColumn, -1);
  if (key === "ArrowDown" && (isOneLine || atEnd)) return after(inColumn, 1);
  if (key === "Enter") return after(inColumn, 1) ?? input;
}
