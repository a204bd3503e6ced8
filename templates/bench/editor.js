// The source of the block that was clicked in the preview, which frames this page.
import { ask, byId } from "./ask.js";

const { preview } = document.body.dataset;
const view = new URLSearchParams(location.search).get("view");
const text = byId("text");
// The preview reloads after each build. Each of its pages has its own draft, since one may be the GM's.
const storageKey = `editor ${view}`;
// What the server last sent or saved, with its `path` and `line`.
let opened = null;

const isEdited = () => opened?.text !== undefined && text.value !== opened.text;
const say = (message) => (byId("message").textContent = message);
const sayError = (error) => say(error.message);

function show(passage, typed = passage.text ?? "") {
  opened = passage;
  byId("place").textContent = `${passage.path}:${passage.line}`;
  byId("withheld").hidden = !passage.withheld;
  byId("withheld").firstChild.textContent = passage.withheld;
  byId("whole").checked = passage.is_whole;
  Object.assign(text, { value: typed, hidden: passage.text === undefined, readOnly: Boolean(passage.refusal) });
  text.classList.toggle("rows", /\.[ct]sv$/i.test(passage.path));
  say(passage.refusal ?? "");
  showButtons();
  (passage.withheld ? byId("withheld").lastChild : text).focus();
}

function showButtons() {
  byId("save").disabled = byId("discard").disabled = !isEdited();
  byId("whole").disabled = isEdited();
  byId("undo").hidden = isEdited() || !opened.undo;
}

async function open({ path, line }, reveals = false) {
  // Asking for the whole of one file does not reveal the GM's text in the next.
  const opening = { view, path, line, is_whole: byId("whole").checked && path === opened?.path, reveals };
  const passage = await ask("open", opening).catch((error) => ({ refusal: error.message }));
  show({ ...opening, ...passage });
  goToLine(line - passage.first);
}

// A browser scrolls to the end of a text box's text, but not to a selection in it.
function goToLine(index) {
  const all = text.value;
  const above = all.split("\n").slice(0, index).map((line) => `${line}\n`).join("");
  text.value = above;
  const top = text.scrollHeight > text.clientHeight ? text.scrollHeight - text.clientHeight / 2 : 0;
  text.value = all;
  text.setSelectionRange(above.length, above.length);
  text.scrollTo(0, top);
}

async function save() {
  if (!isEdited()) return;
  const { path, version, first, count } = opened;
  const typed = text.value;
  const saved = await ask("save", { view, path, version, first, count, text: typed });
  opened = { ...opened, ...saved, text: typed, count: typed.split("\n").length, before: opened };
  say("Saved.");
  showButtons();
}

// Another program may have changed the file. Then the same line may be another passage, and the GM's.
async function followFile() {
  const { path, line, is_whole } = opened;
  const { version } = await ask("open", { view, path, line, is_whole, reveals: true }).catch(() => opened);
  if (version === opened.version || isEdited()) return;
  if (is_whole) open(opened);
  else show({ path, line, refusal: "The file has changed. Click a block to open it again." });
}

function close() {
  if (isEdited()) return say("Save or discard your edit first.");
  parent.postMessage("close", preview);
}

addEventListener("message", ({ origin, data }) => {
  if (origin !== preview) return;
  if (isEdited()) say("Save or discard your edit first.");
  else open(data);
});
addEventListener("keydown", (event) => {
  if (event.key === "Escape") close();
  if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  save().catch(sayError);
});
addEventListener("pagehide", () => {
  const draft = { opened, typed: text.value, start: text.selectionStart, top: text.scrollTop };
  if (opened) sessionStorage.setItem(storageKey, JSON.stringify({ ...draft, message: byId("message").textContent }));
});
text.oninput = () => (say(""), showButtons());
byId("save").onclick = () => save().catch(sayError);
byId("discard").onclick = byId("whole").onchange = () => open(opened, opened.reveals);
byId("withheld").lastChild.onclick = () => open(opened, true);
byId("undo").onclick = () => ask("undo", { id: opened.undo }).then(() => show(opened.before), sayError);
byId("close").onclick = close;

const draft = JSON.parse(sessionStorage.getItem(storageKey));
const isResumed = new URLSearchParams(location.search).has("resume");
if (draft && (isResumed || draft.typed !== (draft.opened.text ?? ""))) {
  show(draft.opened, draft.typed);
  say(draft.message);
  text.setSelectionRange(draft.start, draft.start);
  text.scrollTop = draft.top;
  if (isResumed && opened.version) followFile();
}
