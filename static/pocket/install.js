// Installing to the home screen, and asking the browser to keep what is stored.
// The templates hold every variant of the words, and pocket.css shows the one that is set here.

import { isInstalled } from "../js/page.js";
import { isIOS } from "./browsers.js";
import { notes } from "./site.js";

const facts = document.documentElement.dataset;
/** Chromium's BeforeInstallPromptEvent. @type {any} */
let offer;

/** @param {string} how */
function suggest(how) {
  if (!isInstalled() && !notes.get("no-install")) facts.install = how;
}

function stopSuggesting() {
  notes.set("no-install", true);
  delete facts.install;
}

export function offerInstalling() {
  suggest(isIOS ? "safari" : "menu");
  addEventListener("beforeinstallprompt", (event) => {
    event.preventDefault();
    offer = event;
    suggest("prompt");
  });
  addEventListener("appinstalled", () => {
    stopSuggesting();
    notes.set("asked-to-keep", false);
  });
  document.addEventListener("click", ({ target }) => {
    const button = /** @type {Element} */ (target).closest("#install, #no-install");
    if (button?.id === "no-install") stopSuggesting();
    if (button?.id === "install") {
      offer.prompt();
      // An offer can be used once.
      suggest("menu");
    }
  });
  navigator.storage?.persisted?.().then(showKept);
}

/** When there is something to keep. Firefox asks the player, so a browser's tab asks only once. */
export function askToKeep() {
  if (facts.kept === "true" || (notes.get("asked-to-keep") && !isInstalled())) return;
  notes.set("asked-to-keep", true);
  navigator.storage?.persist?.().then(showKept);
}

/** @param {boolean} kept */
function showKept(kept) {
  facts.kept = String(kept);
}
