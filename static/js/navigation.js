// Links and Back. htmx keeps the history: this keeps it short, and works without the server.
import { $, $$, facts, on, onHtmx, the } from "./page.js";
import { arrived, isPanel, leaving } from "./screen.js";
import { outdated, SLOW, send, transport, trouble } from "./transport.js";

/** A table's main screen as it was left, so that a panel can always be closed. */
let lastMain = { url: "", html: "" };
/** @type {Map<string, number>} */
const scrolls = new Map();
/** @type {HtmxContext | null} */
let underWay = null;
/** @type {string | undefined} The path of the history's entry before this one. */
let cameFrom;
let shown = facts().url;

const place = () => the(".screen").id + facts().url;
export const navigating = () => !!underWay;

export const go = (/** @type {string} */ path, /** @type {Cause} */ cause = "link") =>
  htmx.ajax("GET", path, { cause, replace: "true" });

/** @type {HtmxContext["fetch"]} */
async function fromPageOrServer(url, init) {
  const spare = $$("template[data-spare]").find(({ dataset }) => dataset.spare === url);
  if (spare) return new Response(spare.innerHTML);
  if (url !== lastMain.url) return send(url, init);
  const fallback = new Response(lastMain.html);
  if (trouble) return fallback;
  const late = new Promise((resolve) => setTimeout(resolve, SLOW, fallback));
  const fresh = send(url, init).catch((error) => {
    if (init.signal?.aborted) throw error;
    return fallback;
  });
  return Promise.race([fresh, late]);
}

onHtmx("before:request", ({ ctx }) => {
  if (ctx.target.id !== "app" || ctx.sourceElement.id === "wire") return;
  underWay = ctx;
  if (ctx.request.method === "GET") ctx.fetch = fromPageOrServer;
});
onHtmx("finally:request", ({ ctx }) => {
  if (underWay === ctx) underWay = null;
});
// Back has changed the address, and its screen cannot be had.
onHtmx("error", ({ ctx }) => {
  if (ctx?.cause !== "back") return;
  const state = { htmx: true, from: transport.pathHere() };
  history.pushState(state, "", transport.addressOf(facts().url ?? ""));
});

// From panel to panel is one step, so that Back returns to the table.
onHtmx("before:swap", ({ ctx, tasks }) => {
  const next = tasks[0] && $(".screen", tasks[0].fragment);
  if (next && isPanel(next) && isPanel()) Object.assign(ctx, { push: "false", replace: "true" });
});
// Going on to where we came from is going back, or every panel used would add two steps.
onHtmx("before:history:update", ({ history: update }, event) => {
  const here = transport.pathHere();
  cameFrom = update.type === "push" ? here : history.state?.from;
  if (update.path === here) return event.preventDefault();
  if (update.path === history.state?.from) {
    event.preventDefault();
    return history.back();
  }
  update.path = transport.addressOf(update.path);
});
onHtmx("after:history:update", () => history.replaceState({ htmx: true, from: cameFrom }, ""));
onHtmx("before:history:restore", (_, event) => {
  event.preventDefault();
  if (transport.pathHere() !== facts().url) go(transport.pathHere(), "back");
});
// After a reload, Chromium sometimes gives htmx no `navigate` event that it can take.
addEventListener("popstate", () =>
  setTimeout(() => {
    if (!underWay && transport.pathHere() !== facts().url) go(transport.pathHere(), "back");
  }, 100),
);
// The screen has placed the focus already.
window.navigation?.addEventListener("navigate", (event) => {
  if (event.navigationType !== "traverse" || !event.canIntercept) return;
  event.intercept({ focusReset: "manual" });
});

leaving.listen(() => {
  scrolls.set(place(), the("main").scrollTop);
  if (!facts().table || isPanel()) return;
  const copy = /** @type {HTMLElement} */ (the(".screen").cloneNode(true));
  the("#notices", copy).replaceChildren();
  for (const link of $$(".htmx-request", copy)) link.classList.remove("htmx-request");
  lastMain = { url: facts().url ?? "", html: copy.outerHTML };
});

arrived.listen(({ cause, isNew }) => {
  const scroll = isNew ? scrolls.get(place()) : undefined;
  if (scroll && !$("[data-in-view]")) the("main").scrollTop = scroll;
  if (!isNew && cause === "link" && facts().url !== shown && !isPanel()) the("main").scrollTop = 0;
  shown = facts().url;
  // A morph leaves a list as the player last set it.
  if (cause === "back") /** @type {HTMLFormElement | null} */ ($("[data-filter]"))?.reset();
  if (isNew && outdated && cause === "link") location.reload();
});

// A game opened from the history goes back to that page of it.
on(
  "click",
  "[data-table]:not([data-panel]) .bar > a:first-child",
  (link) => {
    const from = history.state?.from;
    if (from?.startsWith(document.body.dataset.history)) link.setAttribute("href", from);
  },
  { first: true },
);
