// Joining the app's own scripts to the worker.

import { handedOver } from "../js/files.js";
import { go, navigating } from "../js/navigation.js";
import { $, facts, on, onHtmx } from "../js/page.js";
import { arrived } from "../js/screen.js";
import { useTransport } from "../js/transport.js";
import { askToKeep } from "./install.js";
import { request } from "./python.js";
import { keep } from "./screens.js";
import { addressOf, notes, pathHere } from "./site.js";
import { unsay } from "./status.js";
import { updateIfAtRest } from "./updates.js";

/** Milliseconds without a typed cell before the whole sheet is drawn again, to be kept. */
const PAUSE = 500;
let redrawing = 0;
let typed = false;

useTransport({ fetch: request, addressOf, pathHere, patient: true });

/** Bring the screen that was painted from a copy up to date. */
export async function catchUp() {
  // A table's screen does so by polling. Any other would lose what is being typed on it.
  if (facts().version || typed || navigating()) await keepAfresh();
  else await go(pathHere(), "load");
}

/** As htmx does. Without a build, the app takes the page for an old one, and makes it reload. */
function askForScreen(/** @type {string} */ url) {
  const headers = { "HX-Request": "true" };
  return request(url, { headers });
}

async function keepAfresh() {
  const { url = "" } = facts();
  const reply = await askForScreen(url);
  const html = await reply.text();
  if (reply.ok && !reply.redirected && url === facts().url) keep(url, html);
}

on("input", "body", () => {
  typed = true;
});

onHtmx("after:swap", ({ ctx }) => {
  if (ctx.target.id !== "app") return;
  clearTimeout(redrawing);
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
  const reply = await askForScreen(link.href);
  notes.set("language", link.lang);
  keep(facts().url ?? "", await reply.text());
  location.reload();
});

handedOver.listen(async ({ name }) => {
  if (name !== "sobremesa-backup.json") return;
  await request("pocket/backup/made", { method: "POST" });
  for (const id of ["#backup-offer", "#at-risk"]) $(id)?.remove();
  await keepAfresh();
});
