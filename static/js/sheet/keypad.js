// The on-screen keys, the cell that they write in, and the way from one cell to the next.
import * as outbox from "../outbox.js";
import { $, $$, facts, on, the } from "../page.js";
import { arrived, leaving, onKeys, shield, tapped } from "../screen.js";
import { SLOW, trouble } from "../transport.js";
import { takenBack } from "../waiting.js";
import { CELL, cells, stored } from "./cells.js";

const SIGNS = [..."+−-×x*"];

/** @type {HTMLInputElement | undefined} It keeps its ring while the focus is elsewhere. */
let active;
/** @type {HTMLInputElement | undefined} The ringed cell, once a key has gone into it. */
let typedIn;
let leftAt = { sheet: "", id: "" };
/**
 * Only the reply to Undo or Result tells where the keys go on, so until then they wait.
 * @type {{ id: string, seat?: string, before: unknown[], timer: number } | undefined}
 */
let awaited;
/** @type {(() => void)[]} */
const waitingKeys = [];
/** @type {HTMLElement | null} */
let blanksNotice = null;
let laidOut = "";

const order = (/** @type {HTMLInputElement} */ cell) =>
  Number.parseInt(cell.parentElement?.dataset.order ?? "", 10);
const route = () =>
  cells()
    .filter((cell) => order(cell) >= 0)
    .sort((one, other) => order(one) - order(other));
const firstBlank = () => route().find(({ value, placeholder }) => !value && !placeholder);
const doubted = (/** @type {HTMLElement | null} */ button) =>
  cells().find(({ id }) => id === button?.dataset.check);
const storedPoints = () => cells().map((cell) => stored(cell).points);
// It changes when this phone picks a seat, whose own column then comes first.
const layout = () => `${facts().table} ${cells()[0]?.id}`;

/** From a cell off the route, such as one that cards have filled, it is the first blank. */
function following() {
  const from = active ? order(active) : Number.NaN;
  return from >= 0 ? route().find((cell) => order(cell) > from) : firstBlank();
}

function ring(/** @type {HTMLInputElement | undefined} */ cell) {
  for (const other of $$("[data-ring]")) delete other.dataset.ring;
  if (cell !== active) typedIn = undefined;
  active = cell;
  if (cell) cell.dataset.ring = "on";
  const next = $("#next");
  if (!next) return;
  const target = following();
  // At the last cell this key is the way to the result, and one such button is enough.
  the("#result").classList.toggle("spare", !target);
  the("b", next).textContent = (target ? next.dataset.next : next.dataset.last) ?? "";
  the("small", next).textContent = target?.getAttribute("aria-label") ?? "";
}

/** A keyboard's user keeps the focus on the button that they pressed. */
function aim(/** @type {HTMLInputElement | null | undefined} */ cell) {
  if (!cell) return;
  ring(cell);
  cell.scrollIntoView({ block: "nearest" });
  if (!$("button:focus-visible")) cell.focus({ preventScroll: true });
}

function advance() {
  const target = following();
  if (target) return target.focus({ preventScroll: true });
  shield(the("#next"));
  the("#result").click();
}

/** A sign goes on from what the cell is worth, also where that comes from the cards. */
function goOn(/** @type {HTMLInputElement} */ cell) {
  if (!cell.value && +cell.placeholder) cell.value = cell.placeholder;
  const end = cell.value.length;
  if (cell.selectionEnd === end) cell.setSelectionRange(end, end);
}

function press(/** @type {string} */ key) {
  // With no cell yet, the key only picks the first.
  if (!active) return route()[0]?.focus();
  const cell = active;
  // A keyboard's user keeps the focus on the keys, and so the cell has no caret of its own.
  if (!$("#keypad :focus")) cell.focus();
  else cell.setSelectionRange(typedIn === cell ? cell.value.length : 0, cell.value.length);
  if (SIGNS.includes(key)) goOn(cell);
  const end = cell.selectionEnd ?? 0;
  // A digit replaces a cell that has just been entered.
  let start = cell.selectionStart ?? 0;
  if (key === "⌫" && start === end) start = Math.max(0, end - 1);
  cell.setRangeText({ "⌫": "", "−": "-" }[key] ?? key, start, end, "end");
  cell.dispatchEvent(new Event("input", { bubbles: true }));
}

/** A long sum spreads over its neighbours while it is typed, but never over its row's name. */
function widen(/** @type {HTMLInputElement} */ cell) {
  if (cell.value.length < 4) return cell.removeAttribute("style");
  const [name, ...row] = [...(cell.closest("tr")?.children ?? [])];
  const from = name.getBoundingClientRect().right + 3;
  const room = (row.at(-1)?.getBoundingClientRect().right ?? 0) - from;
  const onTheLeft = (cell.parentElement?.getBoundingClientRect().right ?? 0) - from;
  cell.style.setProperty("--sum", `min(${1.3 * cell.value.length}ch, ${room}px)`);
  cell.style.setProperty("--left", `${onTheLeft}px`);
  cell.scrollLeft = cell.scrollWidth;
}

function playKeys() {
  while (!awaited && waitingKeys.length) waitingKeys.shift()?.();
}

function stopWaiting() {
  clearTimeout(awaited?.timer);
  awaited = undefined;
  playKeys();
}

onKeys("#keypad", ({ dataset: { key } }) => {
  waitingKeys.push(() => (key ? press(key) : advance()));
  playKeys();
});
// The keys must not take the focus from the cell.
on("mousedown", "#keypad", (_, event) => event.preventDefault());
// A tap selects the whole cell, as arriving by Next does, rather than placing a caret.
on("mousedown", CELL, (cell, event) => {
  event.preventDefault();
  cell.focus();
  cell.select();
});
on("keydown", CELL, (_, event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  if (!event.repeat) advance();
});
on("beforeinput", CELL, (cell, { data }) => SIGNS.includes(data ?? "") && goOn(cell));
on("click", "[data-check]", (button) => {
  button.closest(".notice").querySelector("[data-dismiss]").click();
  aim(doubted(button));
  active?.select();
});
on("input", CELL, (cell) => {
  typedIn = cell;
  widen(cell);
});
on("focusin", CELL, (cell) => {
  typedIn = undefined;
  if (!waitingKeys.length) stopWaiting();
  widen(cell);
  ring(cell);
});

tapped.listen(({ id, dataset: { seat } }) => {
  if (!["undo", "result"].includes(id) || trouble || !$("#sheet")) return;
  clearTimeout(awaited?.timer);
  awaited = { id, seat, before: storedPoints(), timer: setTimeout(stopWaiting, SLOW) };
});
takenBack.listen(({ cell }) => aim(cells().find(({ name }) => name === cell)));
outbox.answered.listen(({ entry, taken }) => {
  if (entry.cell) return blanksNotice?.remove();
  const { id, seat, before = [] } = awaited ?? {};
  const undone = cells().find(
    (cell, index) => cell.name.startsWith(`c-${seat}-`) && stored(cell).points !== before[index],
  );
  if (id === "undo" && taken) aim(undone);
  if (id === "result") aim(doubted($("[data-check]")) ?? firstBlank());
  blanksNotice = id === "result" ? $("#notices > :not([data-keep])") : null;
  stopWaiting();
});

leaving.listen(() => {
  if (active) leftAt = { sheet: layout(), id: active.id };
});
arrived.listen(({ cause, isNew }) => {
  if (awaited && cause !== "move") awaited.before = storedPoints();
  const rearranged = laidOut !== layout();
  laidOut = layout();
  // Saying who you are keeps the screen, and must not take the cursor off the sheet.
  if (!isNew && !(rearranged && cause === "link")) {
    const kept = active?.isConnected ? active : undefined;
    return kept && cause === "link" ? aim(kept) : ring(kept);
  }
  waitingKeys.length = 0;
  stopWaiting();
  ring(undefined);
  const returning = leftAt.sheet === layout() && route().find(({ id }) => id === leftAt.id);
  (returning || firstBlank())?.focus();
});
