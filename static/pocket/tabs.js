// One tab at a time has the database: the newest.
//
// This lock only tells the older tab to end its worker. The worker holds another, which nobody
// steals, so a new one waits until the old one has really gone.

import { stop } from "./python.js";
import { name } from "./site.js";

/** @param {() => void} onLost @returns {Promise<void>} */
export function takeOver(onLost) {
  return new Promise((held) => {
    const hold = () => new Promise(() => held());
    navigator.locks.request(`${name} tab`, { steal: true }, hold).catch(onLost);
  });
}

/** Whether this tab's worker is kept waiting, as by a tab that the phone has put to sleep. */
export async function isKeptWaiting() {
  const { pending = [] } = await navigator.locks.query();
  return pending.some((lock) => lock.name === `${name} database`);
}

// Safari keeps a page for the Back button, and its sleeping worker would keep the lock.
addEventListener("pagehide", () => {
  stop();
  addEventListener("pageshow", () => location.reload());
});
