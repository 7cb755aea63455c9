// A new build downloads in the background, and takes over on the home screen, between games.

import { facts } from "../js/page.js";
import { download, keepOnly, published, switchTo } from "./download.js";
import { isBusy, request } from "./python.js";
import { build, notes, root } from "./site.js";
import { say } from "./status.js";

const LOOK_EVERY = 3_600_000;
let lookedAt = -Infinity;

/** A build that has not started, maybe for want of space, is tried again another day. */
const today = (/** @type {string} */ id) => `${id} ${new Date().toDateString()}`;

/** Download a new build, or what this one has lost. Without a connection, nothing happens. */
async function look() {
  if (Math.abs(Date.now() - lookedAt) < LOOK_EVERY) return;
  lookedAt = Date.now();
  try {
    const listing = await published();
    const isNew = listing.id !== build.id && notes.get("broken") !== today(listing.id);
    notes.set("next", null);
    if (isNew || listing.id === build.id) await download(listing);
    await keepOnly(isNew ? [listing.id] : []);
    notes.set("next", isNew ? listing.id : null);
  } catch {
    lookedAt = -Infinity;
  }
}

/** Call it whenever a screen arrives. */
export async function updateIfAtRest() {
  const atHome = () => notes.get("next") && facts().url === root.pathname;
  if (!atHome()) return;
  const { playing } = await (await request("pocket/playing")).json();
  if (!playing && atHome() && !isBusy()) await change(notes.get("next"), build.id);
}

/** @param {string} to @param {string | null} fallback For if that build does not start. */
async function change(to, fallback) {
  document.body.inert = true;
  notes.set("next", null);
  try {
    await switchTo(to);
    notes.set("fallback", fallback);
    location.reload();
    return true;
  } catch (error) {
    // A full disk, say. This build stays, whole.
    console.warn(error);
    document.body.inert = false;
    return false;
  }
}

/** Call it once Python has started. */
export async function watchForUpdates() {
  if (notes.get("fallback")) say("updated");
  notes.set("fallback", null);
  notes.set("mended", false);
  const lookAndUpdate = () => look().then(updateIfAtRest);
  addEventListener("online", lookAndUpdate);
  document.addEventListener("visibilitychange", () => document.hidden || lookAndUpdate());
  await lookAndUpdate();
}

/** This build does not start. Whether the one that it has just replaced is coming back. */
export async function goBack() {
  const fallback = notes.get("fallback");
  if (!fallback) return false;
  notes.set("broken", today(build.id));
  return change(fallback, null);
}

let isMending = false;

/**
 * This build has not started. Take the site's, if it is another, or has files that this lacks.
 * One that `mayYetStart` is not left for one that is known not to.
 */
export async function mend({ mayYetStart = false } = {}) {
  if (isMending) return;
  isMending = true;
  try {
    const listing = await published();
    if (mayYetStart && notes.get("broken") === today(listing.id)) return;
    const hasFetched = await download(listing);
    // With no start since the last time, it must not go round in circles.
    const isFirstTime = !notes.get("mended");
    const isOther = listing.id !== build.id;
    if (!isOther && !(hasFetched && isFirstTime)) return;
    notes.set("mended", true);
    await change(listing.id, isOther && isFirstTime ? build.id : null);
  } catch (error) {
    console.warn(error);
  } finally {
    isMending = false;
  }
}
