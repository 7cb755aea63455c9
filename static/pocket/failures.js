// No start is a dead end: one that fails, stalls or crashes the tab ends in words and a way on.

import { handOver } from "../js/files.js";
import * as python from "./python.js";
import { notes } from "./site.js";
import { halt, lift, offer, say, unsay } from "./status.js";
import { isKeptWaiting } from "./tabs.js";
import { goBack, mend } from "./updates.js";

/** Seconds on show after which a start owes the player a word, and then a way out. */
const SLOW = 5;
const STALLED = 45;
/** Starts in a row that may take the tab down with them. */
const MOST_CRASHES = 2;

/** @param {Error} error */
export async function fail(error) {
  python.stop();
  const isRefused = ["StorageError", "SecurityError"].includes(error.name);
  const cause = `${error.name}: ${error.message}`;
  offerRescue(halt(isRefused ? "cannot-keep" : "failed", {}, cause));
  if (!isRefused && (await goBack())) return;
  addEventListener("online", () => mend());
  await mend();
}

/** @param {HTMLDialogElement} dialog */
export async function offerRescue(dialog) {
  const file = await import("./rescue.js").then((it) => it.rescuedGames()).catch(console.warn);
  if (file) offer(dialog, { rescue: () => handOver(file) });
}

/** A crash runs no code of ours. It shows as a count that nothing has set back. */
export async function startPython() {
  const crashes = notes.get("crashes") ?? 0;
  if (crashes >= MOST_CRASHES) throw new Error(`The tab has crashed in ${crashes} starts`);
  notes.set("crashes", crashes + 1);
  await watched(python.start);
  notes.set("crashes", 0);
}

/**
 * A slow phone is not a failure, so the step goes on for as long as it takes.
 * @param {() => Promise<unknown>} step
 */
export async function watched(step) {
  let seconds = 0;
  const clock = setInterval(async () => {
    if (document.hidden) return;
    const now = ++seconds;
    if (now !== SLOW && now !== STALLED) return;
    if (await isKeptWaiting()) say("kept-waiting");
    else if (now === SLOW) say("starting");
    else stall();
  }, 1000);
  try {
    await step();
  } finally {
    clearInterval(clock);
    unsay("starting", "kept-waiting");
    lift("stalled");
  }
}

function stall() {
  const retry = async () => (await goBack()) || location.reload();
  offerRescue(halt("stalled", { retry }, `No answer in ${STALLED} s`));
  mend({ mayYetStart: true });
}

// A tab that the player leaves, and the system may then drop, has not crashed.
addEventListener("pagehide", () => notes.set("crashes", 0));
document.addEventListener("visibilitychange", () => document.hidden && notes.set("crashes", 0));
