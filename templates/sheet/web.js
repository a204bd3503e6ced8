// The character sheet in a browser: its list of characters, its buttons and its messages.
(function () {
  "use strict";

  const sheet = document.getElementById("sheet");
  if (!sheet) return;

  const { book, variant, name: sheetName, nameField } = sheet.dataset;
  const tools = sheet.querySelector(".sheet-tools");
  const words = tools.dataset;
  const controls = new SheetControls(sheet, JSON.parse(document.getElementById("sheet-plan").textContent), words.waits);
  const store = new CharacterStore(book, variant, sheetName);
  const links = new Map(Array.from(sheet.querySelectorAll(".sheet-links a"), (link) => [link.dataset.sheet, link]));
  const answer = sheet.querySelector(".sheet-answer");
  const list = tools.querySelector("select");
  const chooser = tools.querySelector("input[type=file]");
  const status = sheet.querySelector("[role=status]");
  const warning = sheet.querySelector("[role=alert]");
  const button = (action) => sheet.querySelector(`[data-action=${action}]`);

  // The file is the truth and the controls only show it, so whatever this sheet has no place for
  // is saved again as it came.
  let current = { id: "", file: newCharacter(book, sheetName) };
  // This tab's changes, oldest first. Each has an `undo`.
  const changes = [];
  // The characters whose latest changes are neither in the browser's storage nor in a file.
  const unsaved = new Set();
  // A character of another game or sheet, of which the player may still open a copy.
  let offeredFile = null;

  const valuesOf = (file) => new Map(Object.entries(file.values));
  const nameOf = (file) => textOf(valuesOf(file).get(nameField) ?? (isOwn(file) ? "" : valuesOf(file).get("name"))).trim();
  const isOwn = (file) => sheetOf(file) === sheetName;
  const sheetTitle = (name) => links.get(name)?.textContent ?? (name === MAIN_SHEET ? words.mainSheet : name);

  function say(message = "", fileToOffer = null) {
    status.textContent = message;
    answer.textContent = "";
    offeredFile = fileToOffer;
    button("adopt").hidden = !fileToOffer;
  }

  function showList() {
    const characters = store.list().filter(({ file }) => file);
    if (!characters.some(({ id }) => id === current.id)) characters.push(current);
    const seen = new Map();
    function option({ id, file }) {
      const name = (nameOf(file) || words.unnamed) + (isOwn(file) ? "" : ` \u00b7 ${sheetTitle(sheetOf(file))}`);
      seen.set(name, (seen.get(name) ?? 0) + 1);
      return new Option(seen.get(name) > 1 ? `${name} (${seen.get(name)})` : name, id, false, id === current.id);
    }
    list.replaceChildren(...characters.filter(({ file }) => isOwn(file)).map(option));
    const others = Object.assign(document.createElement("optgroup"), { label: words.otherSheets });
    others.append(...characters.filter(({ file }) => !isOwn(file)).map(option));
    if (others.children.length) list.append(others);
  }

  // A character opens on its own sheet. If the book no longer has that, a copy is offered here.
  function choose(id) {
    const { file } = store.read(id);
    if (!file || isOwn(file)) return open(id);
    showList();
    if (!links.has(sheetOf(file))) return say(`${words.otherSheet} ${sheetTitle(sheetOf(file))}`, file);
    new CharacterStore(book, variant, sheetOf(file)).lastOpened = id;
    links.get(sheetOf(file)).click();
  }

  function showUnknown(values) {
    const unknown = [...values].filter(([name]) => !controls.takes(name));
    const element = (tag, textContent) => Object.assign(document.createElement(tag), { textContent });
    const kept = sheet.querySelector(".sheet-kept");
    kept.hidden = !unknown.length;
    kept.querySelector("dl").replaceChildren(
      ...unknown.flatMap(([name, value]) => [element("dt", name), element("dd", textOf(value))]),
    );
    return unknown.map(([name]) => name);
  }

  // Returns the names of the values that have no control.
  function show() {
    const values = valuesOf(current.file);
    controls.show(values);
    showList();
    button("undo").disabled = !changes.length;
    warning.textContent = store.isFailing ? words.unstored : "";
    return showUnknown(values);
  }

  // Another tab may have changed the character. If it deleted it, this tab still has it.
  function catchUp() {
    const { file, problem } = store.read(current.id);
    // What a newer sheet wrote is not ours to replace, so this tab's copy becomes a new character.
    if (problem) current.id = store.lastOpened = CharacterStore.newId();
    current.file = file ?? current.file;
  }

  function open(id, file = store.read(id).file ?? newCharacter(book, sheetName)) {
    current = { id, file };
    store.lastOpened = id;
    const unknown = show();
    say(unknown.length ? `${words.unknown} ${unknown.join(", ")}` : "");
  }

  function openLast() {
    const ids = store.list().filter(({ file }) => file && isOwn(file)).map(({ id }) => id);
    open(ids.includes(store.lastOpened) ? store.lastOpened : (ids.at(-1) ?? CharacterStore.newId()));
  }

  function keep(id, file) {
    if (!store.write(id, file)) unsaved.add(id);
  }

  const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

  // Opens a new or loaded character beside the others. A file that is loaded twice is listed once.
  function add(file) {
    const previous = current;
    const twin = valuesOf(file).size ? store.list().find((stored) => isSame(stored.file, file)) : null;
    const id = twin?.id ?? CharacterStore.newId();
    keep(id, file);
    changes.push({
      undo() {
        if (!twin && isSame(store.read(id).file, file)) forget(id);
        open(previous.id, store.read(previous.id).file ?? previous.file);
      },
    });
    open(id, file);
  }

  function forget(id) {
    store.remove(id);
    unsaved.delete(id);
  }

  function remove() {
    catchUp();
    const { id, file } = current;
    if (valuesOf(file).size && !confirm(`${words.confirm}\n\n${nameOf(file)}`)) return;
    changes.push({
      undo() {
        const { file: rewritten, problem } = store.read(id);
        if (rewritten || problem) return;
        keep(id, file);
        open(id);
      },
    });
    forget(id);
    openLast();
  }

  // `entries` are [name, value] pairs. An undefined value is removed.
  function withValues(file, entries) {
    const values = valuesOf(file);
    for (const [name, value] of entries) {
      if (value === undefined) values.delete(name);
      else values.set(name, value);
    }
    return { ...file, values: Object.fromEntries(values) };
  }

  const heldIn = (file, entries) => entries.map(([name]) => [name, valuesOf(file).get(name)]);

  function edit(control) {
    catchUp();
    const { id } = current;
    const { name } = control;
    const after = controls.entries(control).map(([own, text]) => [own, text || undefined]);
    const before = heldIn(current.file, after);
    const last = changes.at(-1);
    // All that is typed in one visit to a field is undone together.
    if (last?.isOpen && last.id === id && last.name === name && isSame(last.after, before)) last.after = after;
    else changes.push({ id, name, before, after, isOpen: true, undo: undoEdit });
    current.file = withValues(current.file, after);
    keep(id, current.file);
    say();
    show();
  }

  function undoEdit({ id, name, before, after }) {
    const { file } = store.read(id);
    // What another tab has typed there since stands.
    if (!file || !isSame(heldIn(file, after), after)) return;
    keep(id, withValues(file, before));
    open(id);
    controls.reveal(name);
  }

  function undo() {
    const change = changes.pop();
    change.undo(change);
    show();
  }

  function save() {
    catchUp();
    const link = document.createElement("a");
    const text = JSON.stringify({ ...current.file, book }, null, 2);
    link.href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
    link.download = `${nameOf(current.file) || book}.json`;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60000);
    unsaved.delete(current.id);
  }

  async function load() {
    if (!chooser.files.length) return;
    const { file, problem } = parseCharacter(await chooser.files[0].text().catch(() => ""));
    chooser.value = "";
    if (problem) return say(words[problem]);
    // The game's folder or the sheet may only have been renamed, so the player can insist.
    if ((file.book ?? book) !== book) say(`${words.otherGame} ${textOf(file.book)}`, file);
    else if (!isOwn(file)) say(`${words.otherSheet} ${sheetTitle(sheetOf(file))}`, file);
    else add(file);
  }

  // The words are put in a new element, so that the same result twice is still seen and heard.
  function ask(control) {
    const textContent = controls.answer(control);
    answer.replaceChildren(...(textContent ? [Object.assign(document.createElement("span"), { textContent })] : []));
  }

  const actions = {
    new: () => add(newCharacter(book, sheetName)),
    delete: remove,
    undo,
    save,
    load: () => chooser.click(),
    adopt: () => add(onSheet(sheetName, { ...offeredFile, book })),
  };
  for (const [name, action] of Object.entries(actions)) button(name).addEventListener("click", action);
  list.addEventListener("change", () => choose(list.value));
  chooser.addEventListener("change", load);
  for (const frame of sheet.querySelectorAll(".portrait")) connectPortrait(frame, () => (answer.textContent = words.noPicture));
  sheet.addEventListener("click", ({ target }) => ask(target));
  sheet.addEventListener("keydown", ({ key, target }) => key === "Enter" && target.readOnly && ask(target));
  sheet.addEventListener("submit", (event) => event.preventDefault());
  sheet.addEventListener("input", ({ target }) => controls.takes(target.name) && edit(target));
  sheet.addEventListener("change", () => changes.length && (changes.at(-1).isOpen = false));

  function refresh() {
    catchUp();
    show();
  }
  addEventListener("storage", ({ key }) => (key === null || store.owns(key)) && refresh());
  // A page that the Back button restores has missed the events.
  addEventListener("pageshow", ({ persisted }) => persisted && refresh());
  addEventListener("beforeunload", (event) => store.isFailing && unsaved.size && event.preventDefault());
  addEventListener("resize", () => controls.refit());
  document.fonts.ready.then(() => controls.refit());

  tools.hidden = false;
  openLast();
  const unreadable = store.list().find(({ problem }) => problem);
  if (unreadable) say(words.skipped);
})();
