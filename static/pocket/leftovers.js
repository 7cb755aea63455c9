// What a build before 2.0 left on this phone, under keys that every site of the origin shared.

import { kept } from "../js/page.js";
import { root } from "./site.js";

/** Waiting and handed-back taps, each with its key. Its address tells whose it is. */
function ownTaps() {
  try {
    return Object.keys(localStorage)
      .filter((key) => /^(back:)?out:\d+:/.test(key))
      .map((key) => /** @type {Entry} */ (JSON.parse(localStorage[key])))
      .filter(({ url }) => new URL(url, root).href.startsWith(`${root}t/`));
  } catch {
    return [];
  }
}

export function carryOver() {
  for (const entry of ownTaps()) if (!kept.get(entry.key)) kept.set(entry.key, entry);
  try {
    if (kept.get("chime") === null && localStorage.chime === "true") kept.set("chime", true);
  } catch {
    // Site data is blocked, so nothing was left.
  }
}

/** Only once Python has started: until then, the build that left them may have to come back. */
export function forgetCarried() {
  for (const { key } of ownTaps()) localStorage.removeItem(key);
}
