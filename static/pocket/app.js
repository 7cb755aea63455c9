// Joining the app's own scripts to the worker.

import { handedOver } from "../js/files.js";
import { go, navigating } from "../js/navigation.js";
import { $, facts, keepUnder, on, onHtmx, textOf, the } from "../js/page.js";
import { arrived, notice } from "../js/screen.js";
import { useTransport } from "../js/transport.js";
import * as early from "./early.js";
import { askToKeep } from "./install.js";
import { request } from "./python.js";
import { keep } from "./screens.js";
import { addressOf, name, notes, pathHere } from "./site.js";
import { halt, lift, unsay, words } from "./status.js";
import { updateIfAtRest } from "./updates.js";

/** Milliseconds without a typed cell before the whole sheet is drawn again, to be kept. */
const PAUSE = 500;
/** Bytes that no file of games has if it calls itself a video or a recording. */
const SMALL = 1_000_000;
let redrawing = 0;
let typed = false;

keepUnder(`${name} kept `);
useTransport({ fetch: early.answer, addressOf, pathHere, patient: true });

/** Bring the screen that was painted from a copy up to date. */
export async function catchUp() {
  // A table's screen does so by polling. Any other would lose what is being typed on it.
  const isInUse = typed || navigating() || document.activeElement?.matches("input");
  if (facts().version || isInUse) await keepAfresh();
  else await go(pathHere(), "load");
}

/** As htmx does. Without a build, the app takes the page for an old one, and makes it reload. */
function askForScreen(/** @type {string} */ url) {
  const headers = { "HX-Request": "true" };
  return request(url, { headers });
}

async function keepAfresh() {
  clearTimeout(redrawing);
  redrawing = 0;
  const { url = "" } = facts();
  const reply = await askForScreen(url).catch(() => null);
  const html = reply?.ok && !reply.redirected && (await reply.text());
  if (html && url === facts().url) keep(url, html);
}

// A tab that is out of sight may be dropped, so its copy cannot wait. One that comes back may have
// lost its files, and any request finds that out before the next tap does.
document.addEventListener("visibilitychange", () => {
  if (document.hidden ? redrawing : !early.isOn) keepAfresh();
});

on("input", "body", () => {
  typed = true;
});

onHtmx("after:swap", ({ ctx }) => {
  if (ctx.target.id !== "app" || early.isOn) return;
  clearTimeout(redrawing);
  redrawing = 0;
  if (!ctx.text.includes('class="screen')) redrawing = setTimeout(keepAfresh, PAUSE);
  else if (ctx.response.status === 200) keep(facts().url ?? "", ctx.text);
  if (ctx.request.method === "POST") askToKeep();
});

arrived.listen(({ cause }) => {
  if (cause !== "link") return;
  unsay("ready", "updated");
  updateIfAtRest();
});

// The language is in the whole page, so the shell loads again.
on("click", "a.language", async (link, event) => {
  event.preventDefault();
  if (!early.isOn) keep(facts().url ?? "", await (await askForScreen(link.href)).text());
  notes.set("language", link.lang);
  location.reload();
});

// Reading a file takes many times its size in memory, which Python never gives back.
onHtmx("config:request", ({ ctx }, event) => {
  for (const file of [...(ctx.request.body ?? [])].map(([, value]) => value)) {
    if (!(file instanceof File)) continue;
    const isMedia = /^(video|audio)\//.test(file.type);
    const refusal = the("p", /** @type {ParentNode} */ (words(isMedia ? "video" : "too-big")));
    if (file.size <= (isMedia ? SMALL : Number(refusal.dataset.most))) continue;
    event.preventDefault();
    the("#notices").append(notice(textOf(refusal)));
  }
});

handedOver.listen(async ({ name, isCertain }) => {
  if (name !== "sobremesa-backup.json" || !(isCertain || (await hasTheBackup()))) return;
  await request("pocket/backup/made", { method: "POST" });
  for (const id of ["#backup-offer", "#at-risk"]) $(id)?.remove();
  await keepAfresh();
});

/** @returns {Promise<boolean>} */
async function hasTheBackup() {
  const said = await new Promise((say) => {
    halt("backup", { yes: () => say(true), no: () => say(false) });
  });
  lift("backup");
  return said;
}
