// A sheet's controls in a browser: they show a character's values, and what follows from them.
const TICKED = "Yes";

// A value as text. A file from another program may hold more than strings.
function textOf(value) {
  if (value === undefined || value === null || value === false) return "";
  if (value === true) return TICKED;
  if (Array.isArray(value)) return value.map(textOf).join("\n");
  return typeof value === "object" ? JSON.stringify(value) : String(value);
}

class SheetControls {
  #plan;
  #steps;
  #needsLabel;
  #controls;
  // A control clips its text on paper, so a plain element that wraps is printed in its place.
  #printed = new Map();
  // For each calculated control that has something to say when it is tapped, a function that says it.
  #answers = new Map();

  constructor(sheet, plan, needsLabel) {
    this.#plan = plan;
    this.#needsLabel = needsLabel;
    this.#steps = new Map(plan.steps.map(({ name, step }) => [name, step]));
    // A field may be called `elements` or `submit`, so nothing is asked of the form itself.
    this.#controls = new Map(Array.from(sheet.querySelectorAll(".slot[name]"), (c) => [c.name, c]));
    for (const control of this.#controls.values()) {
      if (control.type === "checkbox" || control.type === "hidden") continue;
      const copy = document.createElement("div");
      copy.className = `${control.className} printed${control.readOnly ? " calculated" : ""}`;
      copy.style.setProperty("--lines", control.rows ?? 1);
      control.after(copy);
      this.#printed.set(control, copy);
    }
  }

  // Whether the player fills in a control of this name.
  takes(name) {
    return this.#controls.has(name) && !this.#steps.has(name);
  }

  // What an edit of this control enters, as [name, text] pairs. Dots and clocks fill up to the one
  // that was tapped; a tap on the last one filled clears it.
  entries(control) {
    if (control.type !== "checkbox") return [[control.name, control.value]];
    if (!control.matches(".dot, .segment")) return [[control.name, control.checked ? TICKED : ""]];
    const row = Array.from(control.closest(".ticks, .clock").querySelectorAll("input"));
    const place = row.indexOf(control);
    const count = control.checked || row.slice(place + 1).some((later) => later.checked) ? place + 1 : place;
    return row.map(({ name }, index) => [name, index < count ? TICKED : ""]);
  }

  // A roll of the control, or what it waits for. Empty if it has nothing to say.
  answer(control) {
    const say = this.#answers.get(control);
    return say ? `${control.dataset.title} \u2192 ${say()}` : "";
  }

  reveal(name) {
    const control = this.#controls.get(name);
    (control.type === "hidden" ? control.parentElement : control).scrollIntoView({ block: "nearest" });
  }

  show(values) {
    const texts = new Map();
    for (const [name, control] of this.#controls) {
      if (this.takes(name)) texts.set(name, this.#textFor(control, values.get(name)));
    }
    const read = (name) => texts.get(name);
    for (const { name, step } of this.#plan.steps) texts.set(name, runStep(this.#plan, step, read));
    for (const [name, control] of this.#controls) this.#put(control, texts.get(name));
    for (const step of this.#plan.numbers) {
      const isInvalid = read(step.name).trim() !== "" && runStep(this.#plan, step, read) === "";
      this.#controls.get(step.name).setAttribute("aria-invalid", String(isInvalid));
    }
    for (const control of this.#printed.keys()) if (control.readOnly) this.#offerAnswer(control, read);
  }

  #offerAnswer(control, read) {
    const names = awaitedInputs(this.#plan, this.#steps, this.#steps.get(control.name), read);
    const inputs = names.map((name) => this.#controls.get(name));
    const needs = inputs.length ? `${this.#needsLabel} ${inputs.map((input) => input.title).join("; ")}` : "";
    const roller = rollerFor(read(control.name), read(`${control.name} roll`));
    control.placeholder = inputs.length ? `${inputs[0].dataset.title}?` : "";
    control.title = needs || control.getAttribute("aria-label");
    control.classList.toggle("rolls", Boolean(roller));
    control.tabIndex = roller ? 0 : -1;
    this.#answers.set(control, needs ? () => needs : roller);
  }

  refit() {
    for (const control of this.#printed.keys()) this.#fit(control);
  }

  #textFor(control, value) {
    const text = textOf(value);
    if (control.type === "checkbox") return /^(0|no|off|false)?$/i.test(text.trim()) ? "" : TICKED;
    return text.replace(/\r\n?|\n/g, control.tagName === "TEXTAREA" ? "\n" : " ");
  }

  #put(control, text) {
    if (control.type === "checkbox") {
      control.checked = text !== "";
      // The last of a row of pips holds the figure if there are too few of them.
      control.dataset.figure = this.#plan.marks.includes(text) ? "" : text;
      return;
    }
    if (control.type === "hidden") return showPortrait(control.parentElement, text);
    const copy = this.#printed.get(control);
    if (copy.dataset.text === text && control.value === text) return;
    if (control.tagName === "SELECT") this.#offer(control, text);
    // Setting it again would move the caret.
    if (control.value !== text) control.value = text;
    copy.dataset.text = text;
    copy.style.setProperty("--longest-word", text.split(/\s/).reduce((most, word) => Math.max(most, word.length), 1));
    const line = (words) => Object.assign(document.createElement("div"), { textContent: words });
    copy.replaceChildren(...text.split("\n").map(line));
    this.#fit(control);
  }

  // A value that is not among the choices is listed for as long as it is the value.
  #offer(select, text) {
    select.querySelector(".unlisted")?.remove();
    if (Array.from(select.options).some((option) => option.value === text)) return;
    select.add(Object.assign(new Option(text, text), { className: "unlisted" }));
  }

  #fit(control) {
    if (control.tagName === "TEXTAREA") {
      control.style.minHeight = "";
      if (control.scrollHeight > control.clientHeight) control.style.minHeight = `${control.scrollHeight + 4}px`;
    } else if (control.type === "text") {
      control.style.fontSize = "";
      if (control.value && control.scrollWidth > control.clientWidth) {
        const size = parseFloat(getComputedStyle(control).fontSize);
        const fitting = (0.95 * size * control.clientWidth) / control.scrollWidth;
        control.style.fontSize = `${Math.max(fitting, 10)}px`;
      }
    }
  }
}
