// Drawing Carnuta's cards, salt and tokens: as sentences, as keys, and small in their piles.
import { copyOf, pieceOf, pieces, say } from "../../js/counting.js";
import { $$, the } from "../../js/page.js";

const pile = (/** @type {string | undefined} */ row) => the(`[data-pile=${row}]`);
export const nameOf = (/** @type {string} */ row) => pile(row).getAttribute("aria-label");

/** @type {(tag: string, className: string, ...inside: (Node | string)[]) => HTMLElement} */
function make(tag, className, ...inside) {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...inside);
  return element;
}

/** An ingredient's picture, in its colour. */
const mark = (/** @type {string} */ row) =>
  make("span", `mark ${pile(row).classList[1]}`, the("svg", pile(row)).cloneNode(true));

/** "3 for each Egg, double". A card that is still being tapped may lack its points. */
export function sentence(/** @type {Piece} */ { kind = "card", points, per = [], double }) {
  if (kind !== "card") return say(kind);
  const shape = ["points", "each"][per.length] ?? "set";
  const what = per.map(nameOf).join(" + ");
  const scores = points === 1 && !per.length ? say("one") : say(shape, points ?? "?", what);
  return double ? `${scores}, ${say("double")}` : scores;
}

export function line(/** @type {Piece} */ piece) {
  const element = copyOf("#new-piece");
  the(".mark", element).replaceWith(piece.ingredient ? mark(piece.ingredient) : "");
  the(".unseen", element).textContent = piece.ingredient ? `${nameOf(piece.ingredient)}:` : "";
  the(".said", element).textContent = sentence(piece);
  return element;
}

/** The key of a card that the box knows. */
export function knownKey(/** @type {Piece} */ face) {
  const { points, per = [], double } = face;
  const words = per.length
    ? [make("b", "", `${points}`), ` ${say("for-each")}`]
    : [sentence({ points })];
  const under = [...per.map(mark), ...(double ? [say("double")] : [])];
  const key = make("button", "", make("span", "", ...words), make("span", "", ...under));
  key.dataset.piece = JSON.stringify({ ...face, kind: "card" });
  key.setAttribute("aria-label", sentence(face));
  return key;
}

function mini(/** @type {Piece} */ { kind, points, per = [], double }) {
  if (kind !== "card") return make("span", "extra", the(`[data-add=${kind}] svg`).cloneNode(true));
  return make("span", double ? "double" : "", `${points}`, ...per.map(mark));
}

export function drawPiles(/** @type {string} */ chosen) {
  for (const button of $$("[data-pile]")) {
    const row = button.dataset.pile;
    const [held, shown] = [pieces(row).map(pieceOf), the(".minis", button)];
    button.setAttribute("aria-pressed", `${row === chosen}`);
    if (shown.dataset.held === JSON.stringify(held)) continue;
    shown.dataset.held = JSON.stringify(held);
    shown.replaceChildren(...held.map(mini));
  }
}
