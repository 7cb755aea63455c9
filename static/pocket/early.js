// A first visit, while Python downloads: the screens that the build has drawn ahead answer in its
// place, and the names that are typed wait for it.

import { go } from "../js/navigation.js";
import { $$, facts, on, parse, the } from "../js/page.js";
import { arrived } from "../js/screen.js";
import * as ahead from "./ahead.js";
import { request } from "./python.js";
import { notes, root } from "./site.js";

/** What the build drew where a form's nonce goes. See assistant/pocket/prebuilt.py. */
const NONCE = "POCKET-NONCE";

/** They know of no game or player, so they are true only until Python has first answered. */
export let isOn = ahead.isNewcomer;
let waiting = 0;

export function end() {
  isOn = false;
  notes.set("names", null);
}

/** @param {string} url */
async function drawnAhead(url) {
  const { pathname, search, searchParams } = new URL(url, root);
  const back = new URL(searchParams.get("back") ?? "", root).href.slice(root.origin.length);
  for (const name of ["back", "phase"]) searchParams.delete(name);
  const screens = await ahead.screens;
  const html = screens[`${pathname}?${searchParams}`.replace(/\?$/, "")];
  if (!html) return;
  const screen = the(".screen", parse(html.replaceAll(NONCE, crypto.randomUUID())));
  screen.dataset.url = pathname + search;
  if (Object.hasOwn(screens, back)) the(".bar > a", screen).setAttribute("href", back);
  const headers = { "X-Sobremesa": document.body.dataset.build ?? "" };
  return new Response(screen.outerHTML, { headers });
}

/** As Python's `request`, which it is for anything else. @param {string} url @param {RequestInit} init */
export async function answer(url, init) {
  if (!isOn) return request(url, init);
  const drawn = init.method === "GET" && (await drawnAhead(url).catch(console.warn));
  if (drawn) return drawn;
  document.documentElement.toggleAttribute("data-waiting", ++waiting > 0);
  return request(url, init).finally(() => {
    document.documentElement.toggleAttribute("data-waiting", --waiting > 0);
  });
}

/** @type {() => HTMLInputElement[]} */
const seats = () => $$("input[name=name]");

// The phone may drop the tab in the minute that a download takes.
on("input", "[name=name]", () => {
  if (isOn) notes.set("names", { url: facts().url, typed: seats().map(({ value }) => value) });
});

arrived.listen(({ cause, isNew }) => {
  if (!isOn || !isNew) return;
  if (cause === "load" && the(".screen").id === "s-blank") return go(facts().url ?? "", "load");
  const names = notes.get("names");
  if (names?.url !== facts().url) return;
  for (const [index, seat] of seats().entries()) seat.value = names.typed[index] ?? "";
  seats()[0]?.dispatchEvent(new Event("input", { bubbles: true }));
});
