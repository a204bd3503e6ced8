// The character sheet in a browser: calculates, remembers, saves and loads.
(function () {
  "use strict";

  const sheet = document.getElementById("sheet");
  if (!sheet) return;

  const FORMAT = "rulewright-character";
  const VERSION = 1;
  const TICKED = "Yes";
  const plan = JSON.parse(document.getElementById("sheet-plan").textContent);
  const calculated = new Set(plan.steps.map((entry) => entry.name));
  // A field may be called `elements` or `submit`, so nothing is asked of the form itself.
  const controls = new Map(Array.from(sheet.querySelectorAll(".slot[name]"), (c) => [c.name, c]));
  const tools = sheet.querySelector(".sheet-tools");
  const status = tools.querySelector("[role=status]");
  const chooser = tools.querySelector("input[type=file]");
  const storageKey = ["rulewright-sheet", sheet.dataset.book, sheet.dataset.variant].join(":");

  // The saved file is the truth and the controls only show it, so that whatever this sheet has no
  // place for, from an older or newer edition of the game, is saved again as it came.
  let saved = {};
  let values = new Map();
  let mayStore = true;

  function textOf(value) {
    if (value === true) return TICKED;
    return typeof value === "string" || typeof value === "number" ? String(value) : "";
  }

  function show(control, text) {
    if (control.type === "checkbox") {
      control.checked = text !== "";
      return;
    }
    if (control.tagName === "SELECT" && !Array.from(control.options).some((o) => o.value === text)) {
      control.add(new Option(text, text));
    }
    control.value = text;
  }

  function fit(control) {
    if (control.tagName === "TEXTAREA") {
      control.style.minHeight = "";
      if (control.scrollHeight > control.clientHeight) {
        control.style.minHeight = control.scrollHeight + 4 + "px";
      }
    } else if (control.type === "text") {
      control.style.fontSize = "";
      if (control.scrollWidth > control.clientWidth) {
        const size = parseFloat(getComputedStyle(control).fontSize);
        const fitting = (0.95 * size * control.clientWidth) / control.scrollWidth;
        control.style.fontSize = Math.max(fitting, 10) + "px";
      }
    }
  }

  function calculate() {
    const results = new Map();
    const read = (name) => (calculated.has(name) ? results.get(name) : textOf(values.get(name)));
    for (const { name, step } of plan.steps) {
      results.set(name, runStep(plan, step, read));
      if (controls.has(name)) show(controls.get(name), results.get(name));
    }
    for (const [name, control] of controls) {
      if ("low" in control.dataset) {
        const { low, high } = control.dataset;
        const step = { kind: "typed", name, low: Number(low), high: Number(high), fallback: "0" };
        control.setAttribute("aria-invalid", String(runStep(plan, step, read) === ""));
      }
    }
  }

  function refit(changed) {
    for (const [name, control] of controls) {
      if (!changed || control === changed || calculated.has(name)) fit(control);
    }
  }

  function serialise() {
    const known = { format: FORMAT, version: VERSION, book: saved.book ?? sheet.dataset.book };
    return JSON.stringify({ ...saved, ...known, values: Object.fromEntries(values) }, null, 2);
  }

  // The file's contents, or the name of the message that says what is wrong with it.
  function parse(text) {
    let file;
    try {
      file = JSON.parse(text);
    } catch {
      return "unreadable";
    }
    if (file?.format !== FORMAT || !Number.isInteger(file.version)) return "unreadable";
    if (file.version > VERSION) return "newer";
    return file.values?.constructor === Array || typeof file.values !== "object" || !file.values
      ? "unreadable"
      : file;
  }

  function adopt(file) {
    saved = file;
    values = new Map(Object.entries(file.values));
    for (const [name, control] of controls) show(control, textOf(values.get(name)));
    const unknown = Array.from(values.keys()).filter((n) => !controls.has(n) || calculated.has(n));
    status.textContent = unknown.length ? status.dataset.unknown + " " + unknown.join(", ") : "";
    calculate();
    refit();
  }

  function store() {
    try {
      if (mayStore) localStorage.setItem(storageKey, serialise());
    } catch {
      status.textContent = status.dataset.unstored;
    }
  }

  function restore() {
    let text = null;
    try {
      text = localStorage.getItem(storageKey);
    } catch {
      // Storage is switched off; the first change says so.
    }
    const file = text === null ? { values: {} } : parse(text);
    // What cannot be read is not written over until the player starts afresh.
    mayStore = typeof file !== "string";
    adopt(mayStore ? file : { values: {} });
    if (!mayStore) status.textContent = status.dataset[file] + " " + status.dataset.unstored;
  }

  function replaceWith(file) {
    const question = tools.querySelector("[data-question]").dataset.question;
    if ((values.size || !mayStore) && !confirm(question)) return;
    mayStore = true;
    adopt(file);
    store();
  }

  const actions = {
    save() {
      const link = document.createElement("a");
      link.href = URL.createObjectURL(new Blob([serialise()], { type: "application/json" }));
      link.download = (textOf(values.get("name")).trim() || sheet.dataset.book) + ".json";
      link.click();
      setTimeout(() => URL.revokeObjectURL(link.href), 60000);
    },
    load: () => chooser.click(),
    clear: () => replaceWith({ values: {} }),
  };

  for (const button of tools.querySelectorAll("button")) {
    button.addEventListener("click", actions[button.dataset.action]);
  }
  chooser.addEventListener("change", async () => {
    if (!chooser.files.length) return;
    const file = parse(await chooser.files[0].text());
    chooser.value = "";
    if (typeof file === "string") status.textContent = status.dataset[file];
    else replaceWith(file);
  });
  sheet.addEventListener("submit", (event) => event.preventDefault());
  sheet.addEventListener("input", ({ target }) => {
    if (controls.get(target.name) !== target) return;
    const text = target.type === "checkbox" ? (target.checked ? TICKED : "") : target.value;
    if (text) values.set(target.name, text);
    else values.delete(target.name);
    calculate();
    refit(target);
    store();
  });
  // Another tab shows the same character.
  addEventListener("storage", (event) => event.key === storageKey && restore());
  addEventListener("resize", () => refit());
  document.fonts.ready.then(() => refit());

  tools.hidden = false;
  restore();
})();
