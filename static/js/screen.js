// What happens around every tap and swap: notices, focus, announcements and double taps.
import { $, $$, facts, on, onHtmx, Signal, textOf, the } from "./page.js";

/** Milliseconds within which a second tap is a slip; and if the first has changed the screen. */
const DOUBLE_TAP = 350;
const NEW_SCREEN = 700;

/** @type {Signal<HTMLElement>} The player has sent a form or followed a link. */
export const tapped = new Signal();
/** @type {Signal<Cause>} Another screen is about to come. A listener may object. */
export const leaving = new Signal();
/** @type {Signal<{ cause: Cause, isNew: boolean }>} After any swap, and when the page loads. */
export const arrived = new Signal();

/** Names this stay on this screen. */
export let visit = `${Math.random()}`;
/** @type {string[]} */
let said = [];
let step = facts().step;
let shieldTimer = 0;
let tappedAt = -NEW_SCREEN;
/** Whether the cover stays for its whole time, wherever the player taps meanwhile. */
let firm = false;

export const isPanel = (screen = the(".screen")) => "panel" in screen.dataset;
const identity = (/** @type {HTMLElement} */ screen) => screen.id + screen.dataset.table;
/** The attribute's value tells a new move from an earlier one that had the same words. */
const saying = (/** @type {HTMLElement} */ part) => part.dataset.say + textOf(part);
const sayings = () => $$("[data-say]").map(saying);

/** A notice that lasts until the next tap, unless it is given to `keep`. */
export function notice(/** @type {string} */ text) {
  const { content } = /** @type {HTMLTemplateElement} */ (the("#notice"));
  const element = /** @type {HTMLElement} */ (the(".notice", content).cloneNode(true));
  the("p", element).textContent = text;
  return element;
}

export function clearNotices() {
  for (const each of $$("#notices > :not([data-keep])")) each.remove();
}

/** An invisible cover lies over the element and takes any tap: for this long, or for a slip. */
export function shield(
  /** @type {Pick<Element, "getBoundingClientRect">} */ element,
  /** @type {number | undefined} */ time = undefined,
) {
  firm = time !== undefined;
  const cover = the("#shield");
  const { top, left, width, height } = element.getBoundingClientRect();
  for (const [side, size] of Object.entries({ top, left, width, height })) {
    cover.style.setProperty(side, `${size}px`);
  }
  keepCovered(time ?? DOUBLE_TAP);
}

function keepCovered(/** @type {number} */ time) {
  const cover = the("#shield");
  cover.hidden = false;
  clearTimeout(shieldTimer);
  shieldTimer = setTimeout(() => cover.toggleAttribute("hidden", true), time);
}

/** What was just tapped has given way to something else, so its cover stays for longer. */
export function changedUnderThumb() {
  const rest = tappedAt + NEW_SCREEN - performance.now();
  if (rest > 0) keepCovered(rest);
}

function announce() {
  const now = $$("[data-say]");
  // What has just happened comes before where it leaves the game.
  const fresh = [...new Set([...$$(".dock [data-say]"), ...now])].filter(
    (part) => !said.includes(saying(part)),
  );
  if (fresh.length || !now.length) the("#say").replaceChildren(fresh.map(textOf).join("\n"));
  said = sayings();
}

function arrive(/** @type {Cause} */ cause, isNew = false, handedBack = false) {
  document.title = facts().title ?? "";
  // Notices live outside the morph, so that another phone's move neither hides nor revives one.
  if (!handedBack) the("#notices").append(...$$("#fresh .notice"));
  $("#fresh")?.remove();
  if (isNew) {
    visit = `${Math.random()}`;
    said = cause === "load" ? sayings() : [];
    changedUnderThumb();
  }
  announce();
  const focusLost = document.activeElement === document.body && cause !== "live";
  if (cause !== "load" && (isNew || focusLost)) $("h1")?.focus({ preventScroll: true });
  if (isNew) $("[data-focus]")?.focus();
  if (!isNew && step !== facts().step && $(".turn")) the("main").scrollTop = 0;
  if (isNew || cause !== "live") $("[data-in-view]")?.scrollIntoView({ block: "nearest" });
  // A thumb already on its way down was meant for the turn that another phone has just ended.
  if (cause === "live" && step !== facts().step && $("#go")) shield(the("#go"));
  step = facts().step;
  arrived.tell({ cause, isNew });
}

/** A key counts as the finger lifts. A click comes later, and never while another thumb is down. */
export function onKeys(/** @type {string} */ pad, /** @type {(key: HTMLElement) => void} */ hit) {
  let slid = false;
  const press = (/** @type {HTMLElement} */ key, /** @type {Event} */ event) => {
    event.preventDefault();
    hit(key);
  };
  on("click", `${pad} button`, press);
  on("touchend", `${pad} button`, (key, event) => !slid && event.cancelable && press(key, event));
  for (const name of /** @type {const} */ (["pointerdown", "pointercancel"])) {
    on(name, pad, () => {
      slid = name === "pointercancel";
    });
  }
}

onHtmx("config:request", ({ ctx }) => {
  if (ctx.target.id !== "app" || ctx.cause) return;
  clearNotices();
  tapped.tell(ctx.request.submitter ?? ctx.sourceElement);
});

onHtmx("before:swap", ({ ctx, tasks }, event) => {
  const next = tasks[0]?.type === "main" && $(".screen", tasks[0].fragment);
  ctx.isNew = !!next && identity(next) !== identity(the(".screen"));
  if (!next || !ctx.isNew) return;
  // Nothing holds back the news that the table is gone.
  if (!leaving.tell(ctx.cause ?? "link") && next.dataset.table) event.preventDefault();
  // A morph would carry what was typed on one screen into the next.
  tasks[0].swapSpec.style = "innerHTML";
});

onHtmx("after:swap", ({ ctx }) => {
  ctx.drawn = true;
  if (ctx.target.id === "app") arrive(ctx.cause ?? "link", ctx.isNew, ctx.handedBack);
});
document.addEventListener("DOMContentLoaded", () => arrive("load", true));

on("click", "[data-dismiss]", (button) => button.closest(".notice").remove());
// After a tap somewhere else, the next is no second half of a double tap.
on("pointerdown", "#app", () => {
  tappedAt = -NEW_SCREEN;
  if (!firm) the("#shield").hidden = true;
});
on("mousedown", "#shield", (_, event) => event.preventDefault());
on(
  "click",
  "a, button:not([data-keys] *)",
  (control, { detail: byHand, timeStamp }) => {
    if (!byHand) return;
    shield(control);
    tappedAt = timeStamp;
  },
  { first: true },
);
// It is `main` that scrolls, so the keys for scrolling must reach it.
on("keydown", "body", (_, { key, target }) => {
  const nowhere = target === document.body || target === $("h1");
  if (nowhere && /^(Page|Arrow|Home|End| )/.test(key)) the("main").focus();
});
