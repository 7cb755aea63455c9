// Gatitos is counted by tapping cats: a number is always one more card in the chosen heap.
import {
  askNumber,
  board,
  copyOf,
  drawBoard,
  entryFor,
  find,
  guide,
  pieceOf,
  pieces,
  say,
} from "../../js/counting.js";
import * as outbox from "../../js/outbox.js";
import { $, $$, facts, kept, on, the } from "../../js/page.js";
import { arrived, changedUnderThumb, clearNotices, onKeys } from "../../js/screen.js";

let owner = "";
let row = "diners";
/** Whether a card has been tapped into this heap since it was chosen. */
let adding = false;
/** @type {number | undefined} The place in its heap of a card that has been tapped. */
let picked;

function drawn(/** @type {Piece} */ { row, points }) {
  const card = copyOf(`#new-${row}`);
  the("b", card).textContent = `${points}`;
  card.setAttribute(
    "aria-label",
    card.getAttribute("aria-label")?.replace("{}", `${points}`) ?? "",
  );
  return card;
}

/** @type {(move: string[][], edit: { old?: Piece, now?: Piece }, piece: Piece) => void} */
function enter(move, edit, piece) {
  const said = drawn(piece).getAttribute("aria-label") ?? "";
  [adding, picked] = [true, undefined];
  outbox.add(entryFor([...move, ["points", `${piece.points}`]], said, edit));
  outbox.flush();
}

function add(/** @type {number} */ points) {
  const now = { row, points };
  enter([["do", row === "diners" ? "add_diner" : "add_side"]], { now }, now);
  find(now)?.scrollIntoView({ block: "nearest" });
}

function remove() {
  const card = pieces(row).at(picked ?? -1);
  if (!card) return;
  const old = pieceOf(card);
  enter(
    [
      ["do", "take_off"],
      ["row", row],
    ],
    { old },
    old,
  );
}

function choose(/** @type {string} */ chosen, /** @type {number} */ card = -1) {
  if (chosen !== row) adding = false;
  [row, picked] = [chosen, card < 0 ? undefined : card];
  draw();
  the(`[data-heap=${row}]`, board()).scrollIntoView({ block: "nearest" });
}

function draw() {
  const keys = $("#cat-keys");
  if (!keys) return;
  drawBoard(drawn);
  const now = `${facts().table} ${board().dataset.here}`;
  if (now !== owner) {
    // After a reload, the keys go on where they were.
    const left = kept.get("cats");
    [owner, row, adding, picked] = [now, left?.[0] === now ? left[1] : "diners", false, undefined];
  }
  kept.set("cats", [owner, row]);
  keys.dataset.heap = row;
  for (const heap of $$("[data-heap]", board())) {
    the("[data-choose]", heap).setAttribute("aria-pressed", `${heap.dataset.heap === row}`);
  }
  const cards = pieces(row);
  for (const card of $$(".piece", board()))
    card.classList.toggle("open", card === cards[picked ?? -1]);
  const next = picked !== undefined ? "picked" : cards.length && !adding ? "check" : row;
  guide(say(next, board().dataset.name));
  the("#to-sides").hidden = row !== "diners";
  if (row === "diners") for (const done of $$(".main[data-seat]")) done.hidden = true;
}

onKeys("#cat-keys", ({ dataset: { key, other } }) => {
  clearNotices();
  if (key) add(+key);
  else if (other) askNumber(other, add);
  else remove();
});

on("click", "#to-sides", (button) => {
  const byKeyboard = button.matches(":focus-visible");
  choose("sides");
  changedUnderThumb();
  if (byKeyboard) the("#cat-keys button").focus();
});

on("click", ".board [data-heap]", ({ dataset: { heap } }, { target }) => {
  const card = pieces(heap).findIndex((each) => each.contains(/** @type {Node} */ (target)));
  choose(heap, heap === row && card === picked ? -1 : card);
});

outbox.changed.listen(draw);
arrived.listen(draw);
