// A player's cards: those that the server drew, with what waits in the outbox laid over them.
// Only the server knows what a card is worth.
import * as outbox from "../../js/outbox.js";
import { $, $$, the } from "../../js/page.js";

const waiting = () => outbox.waiting().filter(outbox.ofThisTable);
const keyOf = (/** @type {Piece} */ { kind, ingredient, points, per = [], double }) =>
  [kind, ingredient, points, !!double, ...[...per].sort()].join();
const tab = (/** @type {string} */ row) => the(`[data-column=${row}]`);
const nameOf = (/** @type {string} */ row) => tab(row).getAttribute("aria-label");
const iconIn = (/** @type {Element} */ key) => the("svg", key).cloneNode(true);

/** @type {(className: string, ...inside: (Node | string)[]) => HTMLElement} */
function span(className, ...inside) {
  const element = Object.assign(document.createElement("span"), { className });
  element.append(...inside);
  return element;
}

/** @type {(element: HTMLElement) => Piece} */
export const pieceOf = ({ dataset }) => ({ kind: dataset.kind, ...JSON.parse(dataset.face ?? "") });

/** The board on show. A player's "Done" opens the next without waiting for the server. */
export function board() {
  const done = waiting().findLast((entry) => outbox.actOf(entry).get("do") === "cards_done");
  const next = done && outbox.actOf(done).get("then")?.split("/")[1];
  return $(`.board[data-seat="${next}"]`) ?? the(".board");
}

export const find = (/** @type {Piece} */ piece) =>
  $$(".piece:not([hidden])", board()).findLast((each) => keyOf(pieceOf(each)) === keyOf(piece));

/** "Mushroom ×2, 3 for each Egg + Skull" */
export function sentence(/** @type {Piece} */ { kind, ingredient, points, per = [], double }) {
  const said = the("#card-keys").dataset;
  const scores = per.length ? `${points} ${said.per} ${per.map(nameOf).join(" + ")}` : points;
  return `${nameOf(ingredient)}${double ? " ×2" : ""}, ${kind === "card" ? scores : said[kind]}`;
}

/** As carnuta/cards.html draws it. */
export function drawn(/** @type {Piece} */ piece, className = "piece") {
  const { kind, ingredient, points, per = [], double } = piece;
  const button = Object.assign(document.createElement("button"), { type: "button" });
  button.className = `${className} ${tab(ingredient).className}`;
  Object.assign(button.dataset, { kind, face: JSON.stringify(piece) });
  button.setAttribute("aria-label", sentence(piece));
  if (kind !== "card") {
    button.append(iconIn(the(`[data-add=${kind}]`)), "+1");
    return button;
  }
  const marks = (double ? [ingredient, ingredient] : [ingredient]).map((row) => iconIn(tab(row)));
  const dots = per.map((row) => span(`dot ${tab(row).className}`, iconIn(tab(row))));
  button.classList.toggle("double", !!double);
  button.append(span("of", ...marks), span("points", `${points}`), span("per", ...dots));
  return button;
}

export function drawBoard() {
  const shown = board();
  const { seat, title = "" } = shown.dataset;
  for (const each of $$("[data-seat].board, [data-seat].main")) {
    each.hidden = each.dataset.seat !== seat;
  }
  if (shown !== the(".board"))
    the(".titles").replaceChildren(Object.assign(the("h1"), { textContent: title }));
  for (const each of $$(".piece", shown)) {
    if (each.matches(".unsent")) each.remove();
    else each.hidden = false;
  }
  for (const { edit } of waiting()) {
    if (!edit || edit.seat !== seat) continue;
    const old = edit.old && find(edit.old);
    const now = edit.now && drawn(edit.now, "piece unsent");
    if (now && old) old.after(now);
    else if (now) the(`[data-row=${edit.now?.ingredient}] > div`, shown).append(now);
    if (old) old.hidden = true;
  }
}
