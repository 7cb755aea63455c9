// Every move is an entry in localStorage until the server has answered it. htmx sends one at a
// time, in order. An entry leaves by being taken, undone, or handed back to the player.
import { navigating } from "./navigation.js";
import { $, facts, kept, onHtmx, parse, Signal, textOf, the } from "./page.js";
import { notice, visit } from "./screen.js";
import { transport, trouble } from "./transport.js";

/** Milliseconds after which an entry has waited, and after which a try is given up. */
const WAITED = 2000;
const GIVE_UP = 6000;
/** Browsers finish a small request after its tab has closed, and refuse to for a large one. */
const SMALL = 30_000;

/** @type {Signal<void>} */
export const changed = new Signal();
/** @type {Signal<{ entry: Entry, taken: boolean, drawn?: boolean }>} */
export const answered = new Signal();

const page = crypto.getRandomValues(new Uint32Array(1))[0].toString(36);
let made = 0;
let sending = false;
/** The key of the entry that is still being typed, and is not sent yet. */
let paused = "";
/** A new token, once the cookie that the forms' own went with is lost. */
let token = "";

/** @type {(prefix: string) => Entry[]} */
const stored = (prefix) => kept.keys(prefix).map(kept.get).filter(Boolean);
export const waiting = () => stored("out:");
export const handedBack = () => stored("back:");
export const ofThisTable = (/** @type {Entry} */ { table }) => table === facts().table;
/** What an entry's buttons said: its `do`, and the fields that they fixed. */
export function actOf(/** @type {Entry} */ { fields }) {
  const sent = Object.fromEntries(fields);
  // `get` finds the first of a name, and the button pressed has the last word.
  return new URLSearchParams([sent.act, sent.pick, sent.when].join("&"));
}
export const sendable = () => waiting().filter(({ held }) => !held);

export function save(/** @type {Entry} */ entry) {
  kept.set(entry.key, entry);
  changed.tell();
  return entry;
}

export function discard(/** @type {Entry} */ entry) {
  kept.remove(entry.key);
  changed.tell();
}

/** @type {(what: Pick<Entry, "table" | "url" | "fields"> & Partial<Entry>) => Entry} */
export function add(what) {
  const before = waiting();
  const sender = [facts().phone, page].filter(Boolean).join("-");
  // Never before the last in the queue, even if the clock has been set back.
  const at = Math.max(Date.now(), ...before.map((entry) => entry.at + 1));
  const ahead = before.findLast(({ table }) => table === what.table);
  const late = !!(trouble || ahead);
  // The server lets the entries of one sender follow one another, even from another tab.
  const sid = `${ahead?.sid.split(".")[0] ?? sender}.${at}.${++made}`;
  return save({ ...what, key: `out:${at}:${sender}`, at, sid, late, visit, waited: !!trouble });
}

/** Undo. What has left the phone may have landed, so the server is told to take it back. */
export function withdraw(/** @type {Entry} */ entry) {
  const sids = [entry.sid, ...(entry.replaces ?? [])];
  const unsent = waiting().filter(({ sid, tried }) => sids.includes(sid) && !tried);
  for (const each of waiting()) if (sids.includes(each.sid)) discard(each);
  for (const sid of sids.filter((sid) => !unsent.some((each) => each.sid === sid))) {
    const fields = [...entry.fields.filter(([name]) => name === "csrf_token"), ["withdraw", sid]];
    add({ table: entry.table, url: entry.closes ?? entry.url, fields });
  }
  flush();
}

export function pause(/** @type {Entry} */ entry) {
  paused = entry.key;
}

export function resume() {
  paused = "";
  return flush();
}

export async function flush() {
  if (sending) return;
  sending = true;
  try {
    for (let entry = next(); entry && (await attempt(entry)); ) entry = next();
  } finally {
    sending = false;
  }
}

function next() {
  const [entry] = sendable();
  return entry?.key === paused ? undefined : entry;
}

/** Whether the queue can go on. */
async function attempt(/** @type {Entry} */ queued) {
  const slow = !transport.patient && Date.now() - queued.at > WAITED;
  const waited = queued.waited || queued.tried || slow;
  const entry = save({ ...queued, tried: true, waited, late: queued.late || waited });
  const tokenBefore = token;
  // The reply to a cell is only what has changed, if the server sees that we were up to date.
  const headers = entry.cell && entry.url === facts().url ? { "X-Seen": facts().version } : {};
  const cause = entry.cell ? "cell" : "move";
  await htmx.ajax("POST", entry.url, { source: "#wire", cause, entry, headers });
  const still = kept.get(entry.key);
  return !still || still.held || (token !== tokenBefore && !tokenBefore);
}

onHtmx("config:request", ({ ctx: { entry, request } }) => {
  if (!entry) return;
  for (const [name, value] of entry.fields) request.body.append(name, value);
  request.body.set("sid", entry.sid);
  if (entry.late) request.body.set("late", "1");
  if (entry.late && !entry.waited) request.body.set("queued", "1");
  if (token) request.body.set("csrf_token", token);
  request.timeout ??= GIVE_UP;
  request.keepalive = JSON.stringify(entry.fields).length < SMALL;
});

onHtmx("after:request", ({ ctx }, event) => {
  const { entry, response } = ctx;
  if (!entry) return;
  const verdict = response.headers.get("X-Entry");
  // Undo may have withdrawn it meanwhile.
  if (!kept.get(entry.key)) return event.preventDefault();
  if (!verdict) return keepOrHandBack(entry, ctx) || event.preventDefault();
  const drawn = isForThisScreen(entry, response.headers.get("HX-Replace-Url"));
  const refusal = verdict === "refused" && the("#fresh .notice", parse(ctx.text));
  // The answer to a tap just made is a passing notice. Any other must wait to be seen.
  const passing = drawn && !entry.waited && !entry.cell && waiting().length === 1;
  if (refusal && !(passing && !$("[data-hand-back]", refusal))) {
    ctx.handedBack = true;
    handBack(entry, refusal);
  }
  if (!drawn) return event.preventDefault();
  facts().version = response.headers.get("X-Version") ?? facts().version;
});

// Only now that its effect is on the screen does an entry leave the list.
onHtmx("finally:request", ({ ctx: { entry, response, text, drawn } }) => {
  const verdict = text !== undefined && response?.headers.get("X-Entry");
  if (!entry || !verdict || !kept.get(entry.key)) return;
  kept.remove(entry.key);
  answered.tell({ entry, taken: verdict === "taken", drawn });
  changed.tell();
});

function isForThisScreen(/** @type {Entry} */ entry, /** @type {string | null} */ replyUrl) {
  const madeHere = entry.visit === visit && entry.url === facts().url;
  return !navigating() && (madeHere || (replyUrl ?? entry.url) === facts().url);
}

function handBack(/** @type {Entry} */ entry, /** @type {HTMLElement} */ refusal) {
  const retyped = waiting().some(
    ({ key, table, cell }) => cell && key > entry.key && table + cell === entry.table + entry.cell,
  );
  if (!retyped) save({ ...entry, key: `back:${entry.key}`, notice: refusal.outerHTML });
}

/** For a reply of ours that has not judged the entry. Whether that reply should be shown. */
function keepOrHandBack(/** @type {Entry} */ entry, /** @type {HtmxContext} */ ctx) {
  const reply = parse(ctx.text);
  const { status } = ctx.response;
  if (status === 400) token = $("[name=csrf_token]", reply)?.getAttribute("value") ?? token;
  if (status === 413) {
    handBack(entry, notice(textOf($("#cause", reply))));
    discard(entry);
  }
  if (status !== 404) return false;
  for (const each of waiting()) if (each.table === entry.table) save({ ...each, held: true });
  return ofThisTable(entry);
}
