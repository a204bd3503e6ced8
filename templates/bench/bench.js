// The bench: sends the values that are being tried, shows what comes back, and keeps them when asked.
import { ask, byId } from "./ask.js";
import { Fields } from "./fields.js";
import { Results } from "./results.js";

const CHECK_MILLISECONDS = 1500;
const MOST_FORMULAS = 12;
const { book, variant, versions } = document.body.dataset;
const storageKey = `bench ${book} ${variant}`;
const tables = [...document.querySelectorAll("details[data-table]")];
const fields = new Fields(byId("controls"), update);
const results = new Results();

// Counts the changes, so that the answer to an earlier one is never shown.
let round = 0;
let checkTimer;
// Each process is asked one thing at a time, and is not asked what is out of date by its turn.
let quickQueue = Promise.resolve();
let patientQueue = Promise.resolve();

function question() {
  const formulas = byId("formulas").value.split("\n").map((line) => line.trim()).filter(Boolean);
  if (formulas.length > MOST_FORMULAS) say(`Only the first ${MOST_FORMULAS} formulas are shown.`);
  const box = { formulas: formulas.slice(0, MOST_FORMULAS), show: byId("show").value };
  return { book, variant, versions: JSON.parse(versions), values: fields.values, ...box };
}

function say(message) {
  Object.assign(byId("message"), { textContent: message, hidden: !message });
}

const sayError = (error) => say(error.message);

function update() {
  const own = ++round;
  say("");
  checkLater();
  results.dim();
  byId("results").ariaBusy = "true";
  byId("discard").disabled = !fields.count;
  quickQueue = quickQueue.then(() => askQuickly(own)).catch(sayError);
}

async function askQuickly(own) {
  const slow = new Map();
  for (let wanted = null; own === round && wanted?.length !== 0; ) {
    const reply = await ask("answer", { ...question(), wanted });
    if (own !== round) return;
    if (reply.changed) return showOutdated(reply.changed);
    if (!wanted) showTried(reply);
    if (reply.has_problems) return showProgress(slow, "Correct the marked values.");
    results.add(reply.cards);
    // The second process starts on its tables at once, and their cards wait for the quick ones.
    for (const [id, title] of Object.entries(reply.slow)) {
      slow.set(id, title);
      patientQueue = patientQueue.then(() => askPatiently(own, id, slow)).catch(sayError);
    }
    wanted = reply.left;
  }
  if (own === round) showProgress(slow);
}

async function askPatiently(own, id, slow) {
  if (own !== round) return;
  const reply = await ask("answer-patiently", { ...question(), wanted: [id] });
  await quickQueue;
  if (own !== round) return;
  if (reply.changed) return showOutdated(reply.changed);
  results.add(reply.cards);
  slow.delete(id);
  showProgress(slow);
}

function showTried(reply) {
  byId("tried").innerHTML = reply.tried;
  byId("outdated").hidden = true;
  byId("keep").disabled = !reply.can_keep;
  fields.markInvalid(reply.invalid);
  if (!reply.has_problems) results.expect(reply.order);
}

function showProgress(slow, status) {
  const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
  const moved = `${count(fields.count, "value")} changed, ${count(results.movedCount, "table")} moved`;
  byId("status").textContent = status ?? (fields.count ? moved : "Nothing is written until you keep it.");
  const isStill = fields.count && !status && !results.movedCount;
  const whenDone = isStill ? "No table moves. A figure in a chapter’s text still may." : "";
  byId("progress").textContent = slow.size ? `Still working out: ${[...slow.values()].join(", ")}…` : whenDone;
  byId("results").ariaBusy = slow.size ? "true" : null;
}

function showOutdated(paths) {
  if (!fields.count || wasKept) return location.reload();
  byId("keep").disabled = true;
  byId("outdated").hidden = false;
  byId("outdated").firstChild.textContent = `Changed since the bench read it: ${paths.join(", ")}.`;
}

// Whether a file has changed is asked only while nothing is being typed.
function checkLater() {
  clearTimeout(checkTimer);
  checkTimer = setTimeout(async () => {
    const reply = document.hidden ? null : await ask("check", question()).catch(sayError);
    if (reply?.changed.length) showOutdated(reply.changed);
    else if (reply && !byId("outdated").hidden) update();
    checkLater();
  }, CHECK_MILLISECONDS);
}

// What is typed and opened outlives a reload. Values that were kept do not.
let wasKept = false;
addEventListener("pagehide", () => {
  const state = {
    values: wasKept ? [] : fields.describe(),
    wasKept,
    formulas: byId("formulas").value,
    show: byId("show").value,
    open: tables.filter((table) => table.open).map((table) => table.dataset.table),
    top: byId("controls").scrollTop,
  };
  sessionStorage.setItem(storageKey, JSON.stringify(state));
});

function restore(state) {
  byId("formulas").value = state.formulas;
  byId("show").value = state.show;
  for (const table of tables) table.open = state.open.includes(table.dataset.table);
  byId("controls").scrollTop = state.top;
  if (state.wasKept) byId("undo")?.focus();
  return fields.restore(state.values);
}

const thenReload = (action) => () => action().then(() => location.reload(), sayError);
byId("keep").onclick = thenReload(() => ask("keep", question()).then(() => (wasKept = true)));
byId("undo")?.addEventListener("click", thenReload(() => ask("undo", { id: byId("undo").dataset.id })));
byId("discard").onclick = () => fields.discard();
byId("outdated").lastChild.onclick = () => location.reload();
byId("tried").onclick = ({ target }) => target.dataset.id && fields.change(target.dataset.id);
byId("formulas").oninput = byId("show").oninput = update;

const stored = sessionStorage.getItem(storageKey);
const lost = stored ? restore(JSON.parse(stored)) : [];
update();
if (lost.length) say(`No longer tried, since the files have changed there: ${lost.join("; ")}.`);
