// What release 1.0.0 left waiting on this phone, taken into today's outbox.
import * as outbox from "./outbox.js";
import { facts, kept } from "./page.js";
import { arrived } from "./screen.js";
import { cellEntry } from "./sheet/cells.js";

for (const key of [...kept.keys("held:"), ...kept.keys("out:")]) {
  const old = kept.get(key);
  if ("waited" in old) continue;
  // Its `cell` was the key of a draft, `cell:<table>:<name>`.
  const cell = old.cell?.split(":")[2];
  const typed = Object.fromEntries(old.fields)[cell];
  if (old.cell && !kept.get(old.cell)?.dirty) kept.remove(old.cell);
  kept.remove(key);
  const held = key.startsWith("held:");
  outbox.save({ ...old, cell, typed, held, closes: undefined, tried: true, waited: true });
}

/** A draft has no address, so it waits until its table is open. */
function takeDrafts() {
  for (const key of facts().table ? kept.keys(`cell:${facts().table}:`) : []) {
    const { text, problem, ...draft } = kept.get(key);
    const was = draft.was.map((/** @type {string | null} */ each) => each ?? "");
    // One that was refused is sent as it was then, to be refused again in today's words.
    outbox.add(cellEntry(key.split(":")[2], text, problem ? was.slice(0, -1) : was));
    kept.remove(key);
  }
}

arrived.listen(takeDrafts);
arrived.tell({ cause: "live", isNew: true });
