// A start, in order. The screen is painted already, and taps wait until Python answers.

import "./screens.js";
import * as ahead from "./ahead.js";
import { catchUp } from "./app.js";
import { isInAnotherApp } from "./browsers.js";
import { installed } from "./download.js";
import * as early from "./early.js";
import { fail, offerRescue, startPython, watched } from "./failures.js";
import { offerInstalling } from "./install.js";
import { carryOver, forgetCarried } from "./leftovers.js";
import * as python from "./python.js";
import { downloadFirstBuild, enterServiceWorker, obstacle } from "./setup.js";
import { build, notes } from "./site.js";
import { halt, lift, say } from "./status.js";
import { keepInStep } from "./sync.js";
import { takeOver } from "./tabs.js";
import { watchForUpdates } from "./updates.js";

async function start() {
  carryOver();
  const unfit = obstacle();
  // Games that are there already must stay within reach.
  if (isInAnotherApp && early.isOn && !notes.get("stays-in-app")) await sendToBrowser(!unfit);
  if (unfit) return offerRescue(halt(unfit));
  await takeOver(giveWay);
  offerInstalling();

  const isFirstVisit = !(await installed());
  if (isFirstVisit) say("downloading");
  // These are small, and the download would crowd them out.
  await ahead.screens;
  await watched(enterServiceWorker);
  if (isFirstVisit) await downloadFirstBuild();
  // A forced reload takes this page from the site, which may have moved on to another build.
  if ((await installed()) !== build.id) return location.reload();

  await startPython();
  early.end();
  forgetCarried();
  await catchUp();
  if (isFirstVisit) say("ready");
  document.documentElement.dataset.started = "";
  keepInStep();
  watchForUpdates();
}

/** Telling an app from a browser is a guess, so where Sobremesa can run, the player may stay. */
async function sendToBrowser(/** @type {boolean} */ canStay) {
  await new Promise((stay) => halt("in-app", canStay ? { stay } : {}));
  notes.set("stays-in-app", true);
  lift("in-app");
}

function giveWay() {
  python.stop();
  halt("other-tab");
}

// A new worker comes behind the same screen. If it cannot, the page itself has lost something.
python.lost.listen(({ error, keepsHappening }) =>
  keepsHappening ? fail(error) : startPython().catch(() => location.reload()),
);

start().catch(fail);
