// A sheet's characters: their file format, and the browser's storage of them.
const CHARACTER_FORMAT = "rulewright-character";
const CHARACTER_VERSION = 1;
// A file names its sheet, unless that is the book's main one.
const MAIN_SHEET = "sheet";

const sheetOf = (file) => (typeof file.sheet === "string" ? file.sheet : MAIN_SHEET);

function onSheet(name, file) {
  const { sheet: _, ...unnamed } = file;
  return sheetOf(file) === name ? file : name === MAIN_SHEET ? unnamed : { ...file, sheet: name };
}

function newCharacter(book, sheetName) {
  return onSheet(sheetName, { format: CHARACTER_FORMAT, version: CHARACTER_VERSION, book, values: {} });
}

// Returns {file}, or {problem} with the name of the message to show.
function parseCharacter(text) {
  // Another program's long number would be rounded on its way through.
  const keepDigits = (_key, value, context) =>
    typeof value === "number" && context && String(value) !== context.source ? JSON.rawJSON(context.source) : value;
  let file;
  try {
    file = JSON.parse(text, keepDigits);
  } catch {
    return { problem: "unreadable" };
  }
  const version = Number(file?.version?.rawJSON ?? file?.version);
  if (file?.format !== CHARACTER_FORMAT || !Number.isInteger(version)) return { problem: "unreadable" };
  if (version > CHARACTER_VERSION) return { problem: "newer" };
  const hasValues = file.values && typeof file.values === "object" && !Array.isArray(file.values);
  return hasValues ? { file } : { problem: "unreadable" };
}

// Each character has a key of its own, so no tab writes over one that it does not show. The first
// release kept its one character under the bare prefix, which here is the id "". All of a book's
// sheets share the prefix, so a character stays within reach when its sheet is renamed.
class CharacterStore {
  #prefix;
  #openKey;
  // Changes that the browser refused, by id. They last as long as the page.
  #refused = new Map();

  constructor(book, variant, sheetName) {
    this.#prefix = `rulewright-sheet:${book}:${variant}`;
    this.#openKey = `open:${this.#prefix}${sheetName === MAIN_SHEET ? "" : `:${sheetName}`}`;
  }

  // Ids sort by age.
  static newId() {
    return `/${Date.now().toString(36)}-${Math.random().toString(36).slice(2, 8)}`;
  }

  get isFailing() {
    return this.#refused.size > 0 || !attempt(() => localStorage);
  }

  owns(key) {
    return key === this.#prefix || key.startsWith(`${this.#prefix}/`);
  }

  // Every stored character, oldest first, as {id, file} or {id, problem}.
  list() {
    const keys = (attempt(() => Object.keys(localStorage)) ?? []).filter((key) => this.owns(key));
    const ids = new Set([...keys.map((key) => key.slice(this.#prefix.length)), ...this.#refused.keys()]);
    return [...ids].sort().map((id) => ({ id, ...this.read(id) }));
  }

  read(id) {
    const text = this.#refused.get(id) ?? attempt(() => localStorage.getItem(this.#prefix + id));
    return typeof text === "string" ? parseCharacter(text) : {};
  }

  // Returns whether the browser took it. What it refused earlier is offered again.
  write(id, file) {
    this.#refused.set(id, JSON.stringify(file));
    for (const [waiting, text] of this.#refused) {
      attempt(() => {
        localStorage.setItem(this.#prefix + waiting, text);
        this.#refused.delete(waiting);
      });
    }
    return !this.#refused.has(id);
  }

  remove(id) {
    this.#refused.delete(id);
    attempt(() => localStorage.removeItem(this.#prefix + id));
  }

  // A tab that is reloaded keeps its character, and a new tab starts with the last one opened.
  get lastOpened() {
    return attempt(() => sessionStorage.getItem(this.#openKey) ?? localStorage.getItem(this.#openKey));
  }

  set lastOpened(id) {
    attempt(() => sessionStorage.setItem(this.#openKey, id));
    attempt(() => localStorage.setItem(this.#openKey, id));
  }
}

// Storage throws when it is full or switched off.
function attempt(useStorage) {
  try {
    return useStorage();
  } catch {
    return undefined;
  }
}
