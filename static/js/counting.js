// Counting by cards, in any game: whose cards are on show, and what waits in the outbox laid over
// those that the server drew. Only the server knows what a card is worth.
import * as outbox from "./outbox.js";
import { $, $$, facts, on, the } from "./page.js";
import { arrived, visit } from "./screen.js";

const waiting = () => outbox.waiting().filter(outbox.ofThisTable);
const rowOf = (/** @type {Piece} */ piece) => piece.ingredient ?? piece.row;
const keyOf = (/** @type {Piece} */ piece) =>
  [piece.kind, rowOf(piece), piece.points, !!piece.double, [...(piece.per ?? [])].sort()].join();

/** @type {(element: HTMLElement) => Piece} */
export const pieceOf = ({ dataset }) => JSON.parse(dataset.piece ?? "");

export const board = () => the(".board:not([hidden])");

/** A player's "Done" opens the next without waiting for the server. */
function boardToShow() {
  const next = waiting()
    .map(outbox.actOf)
    .filter((act) => ["cards_done", "set_total"].includes(act.get("do") ?? ""))
    .map((act) => $(`.board[data-here="${act.get("then")}"]`));
  return next.findLast(Boolean) ?? the(".board");
}

export const pieces = (/** @type {string | undefined} */ row) =>
  $$(`[data-row="${row}"] .piece:not([hidden])`, board());

export const find = (/** @type {Piece} */ piece) =>
  pieces(rowOf(piece)).findLast((each) => keyOf(pieceOf(each)) === keyOf(piece));

/** One of the screen's own sentences, with its gaps filled in order. */
export function say(/** @type {string} */ id, /** @type {unknown[]} */ ...gaps) {
  const { content } = /** @type {HTMLTemplateElement} */ (the("#guides"));
  return the(`#${id}`, content).textContent.replaceAll("{}", () => `${gaps.shift()}`);
}

/** The one line that says what to do next. */
export function guide(/** @type {string} */ text) {
  if (the("#guide").textContent !== text) the("#guide").textContent = text;
}

export function copyOf(/** @type {string} */ template) {
  const { content } = /** @type {HTMLTemplateElement} */ (the(template));
  return /** @type {HTMLElement} */ (the("*", content).cloneNode(true));
}

/**
 * A move for the player on show, as the outbox takes it.
 * @param {string[][]} move Its `do` and fields.
 * @param {string} said
 * @param {{ old?: Piece, now?: Piece }} [edit] What it takes off the board, and puts there.
 */
export function entryFor(move, said, edit) {
  const { seat = "", here = "", title } = board().dataset;
  const act = new URLSearchParams([["seat", seat], ...move]);
  if (!act.has("then")) act.set("then", here);
  const envelope = /** @type {string[][]} */ ([...new FormData(the("#f"))]);
  return {
    table: facts().table ?? "",
    url: facts().url ?? "",
    fields: [...envelope, ["act", `${act}`]],
    label: `${title}: ${edit && !edit.now ? "− " : ""}${said}`,
    edit: edit && { seat, ...edit },
  };
}

/** `drawn` makes the element of a piece that the server has yet to draw. */
export function drawBoard(/** @type {(piece: Piece) => HTMLElement} */ drawn) {
  const shown = boardToShow();
  const { seat, title = "" } = shown.dataset;
  for (const each of $$(".board, .main[data-seat]")) each.hidden = each.dataset.seat !== seat;
  for (const link of $$(".counters nav a")) {
    link.setAttribute("aria-current", `${link.dataset.seat === seat}`);
  }
  if (the("h1").textContent !== title) the("h1").textContent = title;
  for (const each of $$(".piece", shown)) {
    if (each.matches(".waits")) each.remove();
    else each.hidden = false;
  }
  const edits = waiting().flatMap(({ edit }) => (edit && edit.seat === seat ? [edit] : []));
  for (const { old, now } of edits) {
    const gone = old && find(old);
    if (gone) gone.hidden = true;
    if (!now) continue;
    const element = drawn(now);
    element.classList.add("waits");
    element.dataset.piece = JSON.stringify(now);
    if (gone) gone.after(element);
    else $(`[data-row="${rowOf(now)}"]`, shown)?.append(element);
  }
  // The server's sums are for a board that is no longer the one on show.
  the(".screen").classList.toggle("adding", edits.length > 0 || shown !== the(".board"));
}

/** For a number that has no key of its own. */
export function askNumber(/** @type {string} */ label, /** @type {(n: number) => void} */ use) {
  const dialog = /** @type {HTMLDialogElement} */ (the("#number"));
  const field = /** @type {HTMLInputElement} */ (the("input", dialog));
  the("label", dialog).textContent = label;
  field.value = "";
  the("form", dialog).onsubmit = () => use(field.valueAsNumber);
  dialog.showModal();
}

// A reply moves the address on to the next player. What still waits goes with it, so that its own
// replies are drawn too, and the keys never fall back to someone who is done.
arrived.listen(({ cause }) => {
  const { url = "" } = facts();
  if (cause !== "move" || !$(".board")) return;
  for (const entry of waiting()) {
    if (entry.visit === visit && entry.url !== url) outbox.save({ ...entry, url });
  }
});

// A total is the player's last word, so it leads on as their Done would.
on("click", "[data-total]", ({ dataset: { total } }) =>
  askNumber(total, (points) => {
    const done = the(`.main[data-seat="${board().dataset.seat}"]`).getAttribute("value") ?? "";
    const then = new URLSearchParams(done).get("then") ?? "";
    const move = Object.entries({ do: "set_total", points: `${points}`, then });
    outbox.add(entryFor(move, `${points}`));
    outbox.flush();
  }),
);

on("click", "#number [data-close]", (button) => button.closest("dialog").close());

on("keydown", "body:has(.counting-keys):not(:has(dialog[open]))", (_, event) => {
  const { key, ctrlKey, metaKey } = event;
  const match = /^\d$/.test(key) ? `key="${key}"` : key === "Backspace" && "delete";
  if (match && !ctrlKey && !metaKey) $(`.counting-keys [data-${match}]`)?.click();
});
