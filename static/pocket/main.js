// A start, in order. The screen is painted already, and taps wait until Python answers.

import { catchUp } from "./app.js";
import { installed } from "./download.js";
import { offerInstalling } from "./install.js";
import * as python from "./python.js";
import { downloadFirstBuild, enterServiceWorker, obstacle } from "./setup.js";
import { build } from "./site.js";
import { halt, say, unsay } from "./status.js";
import { isKeptWaiting, takeOver } from "./tabs.js";
import { leaveBrokenBuild, watchForUpdates } from "./updates.js";

/** Milliseconds after which a start owes the player a word. */
const SLOW_START = 5000;

async function start() {
  const unfit = obstacle();
  if (unfit) return halt(unfit);
  await takeOver(giveWay);
  offerInstalling();

  const isFirstVisit = !(await installed());
  if (isFirstVisit) say("downloading");
  await enterServiceWorker();
  if (isFirstVisit) await downloadFirstBuild();
  // A forced reload takes this page from the site, which may have moved on to another build.
  if ((await installed()) !== build.id) return location.reload();

  const explain = async () => say((await isKeptWaiting()) ? "kept-waiting" : "starting");
  const slow = setTimeout(explain, SLOW_START);
  await python.start(crashed).finally(() => clearTimeout(slow));
  await catchUp();
  unsay("starting", "kept-waiting");
  if (isFirstVisit) say("ready");
  document.documentElement.dataset.started = "";
  watchForUpdates();
}

function giveWay() {
  python.stop();
  halt("other-tab");
}

/** @param {Error} error */
function crashed(error) {
  python.stop();
  halt("failed", error.message);
}

start().catch((error) => {
  if (["StorageError", "SecurityError"].includes(error.name)) return halt("cannot-keep");
  crashed(error);
  return leaveBrokenBuild();
});
