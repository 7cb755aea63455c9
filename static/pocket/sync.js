// Running Python's errands to the linked server, in the pauses between taps.
// What to send, and what an answer means, is decided in assistant/services/sync/phone.py.

import { navigating } from "../js/navigation.js";
import { $, $$, facts, onHtmx, the } from "../js/page.js";
import { arrived, shield, visit } from "../js/screen.js";
import { isBusy, request } from "./python.js";

/** Milliseconds since the last touch before Python is given work, and before a screen changes. */
const PAUSE = 1000;
const LONG_PAUSE = 2000;
/** Both, on a screen whose only news is sync itself. */
const SHORT_PAUSE = 200;
/** A finger counts as down for this long, since not every lift is reported. */
const HELD = 10_000;
/** Milliseconds for an errand, and after one that the phone itself has failed. */
const GIVE_UP = 45_000;
const AFTER_A_FAILURE = 10_000;
/** The screens that tell of sync itself, and the others that are drawn again when it has news. */
const WATCHING = ["s-server", "s-link"];
const LISTS = ["s-home", "s-history"];
/** @type {RequestInit} */
const ANONYMOUS = { credentials: "omit", referrerPolicy: "no-referrer" };

let touchedAt = -Infinity;
let news = "";
let isStale = false;
let isRedrawing = false;
/** When the last parcel was stored, and when the screen was last drawn. */
let parcelAt = 0;
let drawnAt = 0;
/** The layout that a redraw is about to replace. @type {string | undefined} */
let replaced;
let wake = () => {};

const sleep = (/** @type {number} */ time) => new Promise((done) => setTimeout(done, time));
const isWatched = () => WATCHING.includes(the(".screen").id);
const isAtRest = (/** @type {number} */ time) =>
  performance.now() - touchedAt >= (isWatched() ? SHORT_PAUSE : time) && !navigating();

/**
 * Python does one thing at a time, so it works in short slices, and none while a tap is near.
 * @param {string} path @param {RequestInit} [init] @returns {Promise<Response>}
 */
async function askPython(path, init = {}) {
  while (isBusy() || !(document.hidden || isAtRest(PAUSE))) await sleep(100);
  const reply = await request(path, { ...init, method: "POST" });
  if (!reply.ok) throw new Error(`Sync: ${reply.status}`);
  return reply.status === 202 ? askPython("pocket/errand/more") : reply;
}

/** The milliseconds until the next errand, or nothing if the phone is not linked. */
async function runErrand() {
  const errand = await askPython("pocket/errand");
  if (errand.status === 204) return;
  const { status, slip = "", body } = await carry(errand);
  const path = `pocket/errand/${errand.headers.get("X-Errand")}/${status}`;
  if (body?.size) parcelAt = Infinity;
  const told = await (await askPython(path, { headers: { "X-Sync": slip }, body })).json();
  parcelAt = Math.min(parcelAt, performance.now());
  isStale ||= told.news !== news;
  news = told.news;
  if (told.wait || isWatched()) await redraw();
  else showProgress(told.summary);
  return told.wait * 1000;
}

/** @param {Response} errand @returns {Promise<{status: number, slip?: string, body?: Blob}>} */
async function carry(errand) {
  const said = (/** @type {string} */ name) => errand.headers.get(name) ?? "";
  const signal = AbortSignal.timeout(GIVE_UP);
  try {
    const reply = await fetch(said("Location"), {
      ...ANONYMOUS,
      method: "POST",
      headers: ["Authorization", "Content-Type", "X-Sync"].map((name) => [name, said(name)]),
      body: await errand.arrayBuffer(),
      redirect: "error",
      signal,
    });
    const body = await readAtMost(reply, Number(said("X-Most"))).catch(() => null);
    if (!body) return { status: 0 };
    return { status: reply.status, slip: reply.headers.get("X-Sync") ?? "", body };
  } catch {
    // The browser hides whether that was silence, or a page that is not ours. This has no key.
    const other = fetch(said("Location"), {
      ...ANONYMOUS,
      mode: "no-cors",
      cache: "no-store",
      signal,
    });
    return { status: await other.then(() => 502).catch(() => 0) };
  }
}

/** It stops just past the limit, and Python refuses that. @param {Response} reply @param {number} most */
async function readAtMost(reply, most) {
  const reader = reply.body?.getReader();
  const parts = [];
  for (let size = 0; reader && size <= most; ) {
    const { value } = await reader.read();
    if (!value) break;
    parts.push(value);
    size += value.length;
  }
  await reader?.cancel();
  return new Blob(parts);
}

/** Where everything that can be tapped is, and what it opens. */
const layout = () =>
  $$("main a, main button")
    .map((each) => `${each.getAttribute("href")} ${each.getBoundingClientRect().top}`)
    .join();

/** The lists keep still until everything has come. @param {string} summary */
function showProgress(summary) {
  const shown = $("#sync-summary");
  if (!shown || !summary || !isAtRest(LONG_PAUSE)) return;
  const before = layout();
  shown.outerHTML = summary;
  if (layout() !== before) shield(the("main"));
}

async function redraw() {
  const isChoosing = $("#agree") || document.activeElement?.matches("input, select");
  const isBeingRead = the(".screen").id === "s-history" && the("main").scrollTop > 0;
  const isList = LISTS.includes(the(".screen").id) && !isBeingRead;
  const isOurs = isWatched() || isList || $("#deleted");
  if (!isStale || !isOurs || isChoosing || isBusy() || !isAtRest(LONG_PAUSE)) return;
  isStale = false;
  const { url = "" } = facts();
  isRedrawing = true;
  await htmx.ajax("GET", url, { source: "#wire", cause: "live", asked: visit + url });
  isRedrawing = false;
}

// A table's screen polls by itself, and what a parcel has brought waits there too.
onHtmx("after:request", ({ ctx }, event) => {
  replaced = undefined;
  if (ctx.cause !== "live" || !(isRedrawing || drawnAt < parcelAt)) return;
  if (isAtRest(LONG_PAUSE)) {
    replaced = layout();
  } else {
    event.preventDefault();
    isStale = true;
  }
});

arrived.listen(() => {
  drawnAt = performance.now();
  // A thumb that is on its way down was aimed at what used to be there.
  if (replaced !== undefined && layout() !== replaced) shield(the("main"));
  replaced = undefined;
});

/** Call it once Python has started. It never ends. */
export async function keepInStep() {
  for (const name of [
    "pointerdown",
    "pointerup",
    "pointercancel",
    "keydown",
    "wheel",
    "touchmove",
  ]) {
    const note = () => {
      touchedAt = performance.now() + (name === "pointerdown" ? HELD : 0);
    };
    addEventListener(name, note, { capture: true, passive: true });
  }
  addEventListener("online", () => wake());
  // On the way out too: the phone is often locked just after a game ends.
  document.addEventListener("visibilitychange", () => wake());
  arrived.listen(({ cause }) => void (cause !== "live" && isWatched() && wake()));
  for (;;) {
    const woken = new Promise((resolve) => {
      wake = () => resolve(null);
    });
    const wait = await runErrand().catch((error) => {
      console.warn(error);
      return AFTER_A_FAILURE;
    });
    if (wait === undefined || (wait && document.hidden)) await woken;
    else if (wait) await Promise.race([woken, sleep(wait)]);
  }
}
