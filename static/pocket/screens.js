// Showing a screen before Python has started: the last one, from a stored copy.
// The build has drawn the rest of the page, and a first home screen, in each language.

import { addressOf, build, language, notes, pathHere, root, rooted } from "./site.js";
import { halt } from "./status.js";

/** @type {Record<string, {home: string, blank: string, status: string}>} */
const pages = JSON.parse(rooted(document.getElementById("pages")?.textContent ?? ""));

const parse = (/** @type {string} */ html) => new DOMParser().parseFromString(html, "text/html");

/** Keep a reply for the next start. @param {string} url @param {string} html */
export const keep = (url, html) => notes.set("screen", { build: build.id, url, html });

function paint() {
  const last = notes.get("screen");
  // The home screen's icon opens the bare address, and the player expects to be where they were.
  const path = last && !location.search.includes("at=") ? last.url : pathHere();
  history.replaceState(history.state, "", addressOf(path) + location.hash);

  const { home, blank, status } = pages[language()];
  const page = parse(home);
  const isKept = last?.url === path && last.build === build.id && !location.hash;
  // The prebuilt home screen lists no games, so it is true on the first visit alone.
  if (last || path !== root.pathname) {
    const screen = /** @type {HTMLElement} */ (
      parse(isKept ? last.html : blank).querySelector(".screen")
    );
    screen.dataset.url = path;
    // Its notices were read when they were new.
    screen.querySelector("#fresh")?.remove();
    page.querySelector(".screen")?.replaceWith(screen);
  }
  page.body.insertAdjacentHTML("afterbegin", status);
  document.documentElement.lang = page.documentElement.lang;
  document.body = page.body;
}

/** The script that is missing or damaged may be one that mends, so the service worker does it. */
function giveUp(/** @type {string} */ cause) {
  halt("failed", { retry: () => location.replace(`${root}?mend`) }, cause);
}

/** @param {ErrorEvent} event */
function watchScripts({ target, filename, error, message }) {
  const file = target instanceof HTMLScriptElement ? target.src : filename;
  const isUnreadable = target instanceof HTMLScriptElement || error instanceof SyntaxError;
  if (isUnreadable && file?.startsWith(`${root}static/`))
    giveUp(`${file}: ${message ?? "missing"}`);
}

paint();
addEventListener("error", watchScripts, true);
if ("htmx" in globalThis) htmx.process(document.body);
else giveUp("htmx: missing");
