// The sheet's cells. Each shows what waits in the outbox for it, or else what the server holds.
// Only the server reads sums.
import * as outbox from "../outbox.js";
import { $, $$, facts, kept, on, the } from "../page.js";
import { arrived, leaving, shield, tapped } from "../screen.js";
import { takenBack } from "../waiting.js";

/** Milliseconds of rest after which a number is sent. */
const IDLE = 700;
/** For how long after a key another phone's "Result" waits; and if this one has typed on since. */
const THUMB_PAUSE = 2500;
const ADDING_UP = 8000;
/** For how long "Play again", which arrives where Next was, is covered. */
const AFTER_OWN_RESULT = 1000;

export const CELL = "#sheet td input:not([type])";
export const cells = () => /** @type {HTMLInputElement[]} */ ($$(CELL));
export const stored = (/** @type {HTMLInputElement} */ cell) =>
  the(".stored", cell.parentNode ?? undefined).dataset;

/**
 * The cell that has the focus. `was` is what it held and what has been sent since, which the
 * server needs in order to tell another phone's number from this one's: see services/sheet.py.
 * @type {{ name?: string, was: string[], entry?: Entry, shown?: string }}
 */
let stay = { was: [] };
let typedAt = 0;
let idle = 0;
let patience = THUMB_PAUSE;
/** The table has moved on, and this sheet stays for the thumb that is typing. */
let behind = false;
let wasSheet = false;

/** By cell, the latest entry that has not been taken. */
function untaken() {
  const all = [...outbox.handedBack(), ...outbox.waiting()].filter(outbox.ofThisTable);
  return new Map(all.map((entry) => [entry.cell, entry]));
}

/** @type {(name: string, typed: string, was: string[]) => Parameters<typeof outbox.add>[0]} */
export function cellEntry(name, typed, was) {
  const token = $("[name=csrf_token]")?.getAttribute("value") ?? "";
  const fields = [
    ["csrf_token", token],
    [name, typed],
    ...was.map((text) => [`was${name.slice(1)}`, text]),
  ];
  const where = document.getElementById(name)?.getAttribute("aria-label");
  const label = `${where}: ${typed || "–"}`;
  return { table: facts().table ?? "", url: facts().url ?? "", fields, label, cell: name, typed };
}

/** Even an equal value would have the browser look at its styles again. */
function setAttribute(/** @type {Element} */ element, /** @type {string} */ name, value = "") {
  if ((element.getAttribute(name) ?? "") === value) return;
  if (value) element.setAttribute(name, value);
  else element.removeAttribute(name);
}

function drawCell(/** @type {HTMLInputElement} */ cell, /** @type {Entry | undefined} */ entry) {
  const { points = "", text = "", derived } = stored(cell);
  const focused = stay.name === cell.name;
  setAttribute(cell, "inputmode", "none");
  setAttribute(cell, "placeholder", derived);
  setAttribute(cell, "aria-invalid", entry?.notice && "true");
  setAttribute(cell, "class", entry && !entry.notice ? "unsent" : "");
  // The server's tidied form of what is being typed must not replace it.
  if (focused && !entry && stay.shown === text) return;
  if (focused) stay.shown = text;
  const value = entry?.typed ?? (focused ? text : points);
  if (cell.value === value) return;
  cell.value = value;
  if (focused) cell.select();
}

function draw() {
  const entries = untaken();
  for (const cell of cells()) drawCell(cell, entries.get(cell.name));
  for (const total of $$("#sheet .total")) {
    const waits = `.unsent[id^=c-${total.id.replace("total-", "")}-]`;
    total.classList.toggle("stale", !!$(waits));
  }
  document.body.classList.toggle("refused", !!$("#sheet [aria-invalid]"));
}

function keepInView() {
  $(`${CELL}:focus`)?.scrollIntoView({ block: "nearest" });
}

function begin(/** @type {HTMLInputElement} */ cell) {
  const entry = untaken().get(cell.name);
  const earlier = entry?.fields.filter(([name]) => name.startsWith("was-"));
  const was = earlier?.map(([, text]) => text) ?? [stored(cell).points ?? ""];
  stay = { name: cell.name, was: entry ? [...was, entry.typed ?? ""] : was };
  drawCell(cell, entry);
}

function beginAgain() {
  const cell = cells().find(({ name }) => name === stay.name);
  if (cell) begin(cell);
}

on("focusin", CELL, (cell) => {
  begin(cell);
  if (cell.value) cell.select();
  requestAnimationFrame(keepInView);
});

on("focusout", CELL, (cell) => {
  if (!document.hasFocus()) return;
  stay = { was: [] };
  drawCell(cell, untaken().get(cell.name));
  outbox.resume();
});

// Every key is in the outbox at once, so that nothing is lost with the tab.
on("input", CELL, (cell) => {
  const { name, value } = cell;
  if (stay.name !== name) stay = { name, was: [stored(cell).points ?? ""] };
  const refused = outbox.handedBack().find((e) => outbox.ofThisTable(e) && e.cell === name);
  // Having been shown the other phone's value, the player is now typing over it.
  if (refused) stay.was.push(stored(cell).points ?? "");
  const last = stay.entry;
  const unsent = last && kept.get(last.key)?.tried === undefined && kept.get(last.key);
  if (last && !unsent) stay.was.push(last.typed ?? "");
  const what = cellEntry(name, value, stay.was);
  const replaces = last && [last.sid, ...(last.replaces ?? [])];
  stay.entry = unsent ? outbox.save({ ...unsent, ...what }) : outbox.add({ ...what, replaces });
  if (refused) outbox.discard(refused);
  outbox.pause(stay.entry);
  typedAt = Date.now();
  clearTimeout(idle);
  // A lone minus is a number on its way.
  if (!/^\s*[-−+]\s*$/.test(value)) idle = setTimeout(outbox.resume, IDLE);
});

on(
  "click",
  "#result",
  (_, event) => {
    const refused = outbox.handedBack().find((entry) => outbox.ofThisTable(entry) && entry.cell);
    if (!refused) return;
    event.preventDefault();
    outbox.save({ ...refused, hushed: false });
    $(`#${refused.cell}`)?.focus();
  },
  { first: true },
);

outbox.changed.listen(draw);
outbox.answered.listen(({ entry, taken }) => {
  const cell = cells().find(({ name }) => name === entry.cell);
  if (cell && taken && behind)
    Object.assign(stored(cell), { points: entry.typed, text: entry.typed });
  if (cell && cell.name === stay.name) stay.shown = stored(cell).text;
  if (!entry.cell && !untaken().has(stay.name)) beginAgain();
  if (!entry.cell || !taken) requestAnimationFrame(keepInView);
});
takenBack.listen(beginAgain);
tapped.listen(() => {
  typedAt = 0;
  outbox.resume();
});

leaving.listen((cause) => {
  if (cause === "cell") patience = ADDING_UP;
  wasSheet = !!$("#sheet");
  behind = wasSheet && Date.now() - typedAt < patience && ["live", "cell"].includes(cause);
  return !behind;
});

arrived.listen(({ cause, isNew }) => {
  if (isNew) {
    stay = { was: [] };
    patience = THUMB_PAUSE;
    if (wasSheet && cause !== "link" && $("#s-finished")) {
      shield(the(".dock"), cause === "move" ? AFTER_OWN_RESULT : THUMB_PAUSE);
    }
  }
  draw();
});
document.addEventListener("visibilitychange", outbox.resume);
addEventListener("pagehide", outbox.resume);
addEventListener("resize", keepInView);
