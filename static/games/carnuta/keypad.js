// Carnuta's cards, entered as they lie: a pile, then for each card its number and what it counts.
// A number always starts a card. The other keys say more about it, or about the one to come.
import {
  askNumber,
  board,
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
import { arrived, clearNotices, onKeys, tapped } from "../../js/screen.js";
import { drawPiles, knownKey, line, nameOf, sentence } from "./pieces.js";

/** Milliseconds of rest after which a card is sent. A later key then changes it. */
const IDLE = 900;
const LONGEST_SET = 8;
const MOVES = {
  card: ["add_card", "remove_card"],
  salt: ["add_salt", "remove_salt"],
  token: ["take_token", "return_token"],
};

let owner = "";
let pile = "";
/** @type {{ piece: Piece, entry?: string, whole?: boolean } | undefined} The latest entered. */
let open;
/** @type {Piece | undefined} It still lacks its pile or its points, so it is not entered yet. */
let draft;
let idle = 0;

/** @type {(old?: Piece, now?: Piece) => string[][]} */
function move(old, now) {
  const { kind = "card", ingredient = "", points, per = [], double } = now ?? old ?? {};
  const name = old && now ? "change_card" : MOVES[kind][now ? 0 : 1];
  const fields = Object.entries({ do: name, ingredient });
  if (kind !== "card") return fields;
  if (old) fields.push(["old", JSON.stringify({ ...old, kind: undefined })]);
  if (double) fields.push(["double", "1"]);
  return [...fields, ["points", `${points}`], ...per.map((row) => ["per", row])];
}

/** In place of the open piece. Until its entry leaves the outbox, further keys rewrite that one. */
function put(/** @type {Piece | undefined} */ now) {
  const last = outbox.waiting().at(-1);
  const unsent = last && last.key === open?.entry && !last.tried ? last : undefined;
  const old = unsent ? unsent.edit?.old : open?.piece;
  const piece = now ?? old;
  open = now && { piece: now };
  if (!piece) return unsent && outbox.discard(unsent);
  const said = `${nameOf(piece.ingredient ?? "")}, ${sentence(piece)}`;
  const what = entryFor(move(old, now), said, { old, now });
  const entry = unsent ? outbox.save({ ...unsent, ...what }) : outbox.add(what);
  if (open) open.entry = entry.key;
  outbox.pause(entry);
  outbox.flush();
  clearTimeout(idle);
  idle = setTimeout(outbox.resume, now?.kind === "card" ? IDLE : 0);
}

/** A new piece. It is entered as soon as it has all that it needs. */
function start(/** @type {Piece} */ piece) {
  [open, draft] = [undefined, { kind: "card", ...piece, ingredient: pile }];
  if (!pile || (draft.kind === "card" && draft.points === undefined)) return;
  const now = draft;
  draft = undefined;
  put(now);
}

const draftCard = () => (draft?.kind === "card" ? draft : {});
const openCard = () => (open?.piece.kind === "card" && !open.whole ? open.piece : undefined);
const withPoints = (/** @type {number} */ points) => start({ ...draftCard(), points });

/** @param {(card: Piece) => Piece} more */
function sayMore(more) {
  const card = openCard();
  if (card) put({ ...card, ...more(card) });
  else start({ ...draftCard(), ...more(draftCard()) });
}

/** It takes back the last key; and then the pile's cards, from the last. */
function backspace() {
  const card = openCard();
  if (draft) draft = undefined;
  else if (card?.per?.length) put({ ...card, per: card.per.slice(0, -1) });
  else if (card?.double) put({ ...card, double: false });
  else remove(open ? find(open.piece) : pieces(pile).at(-1));
}

function remove(/** @type {HTMLElement | undefined} */ element) {
  if (!element) return;
  if (!open || find(open.piece) !== element) open = { piece: pieceOf(element) };
  put(undefined);
}

function press(/** @type {HTMLElement} */ key) {
  const { dataset } = key;
  const { key: points, other, per, add, piece, pile: chosen } = dataset;
  if (points) withPoints(+points);
  if (other)
    askNumber(other, (typed) => {
      withPoints(typed);
      draw(true);
    });
  if (per) sayMore((card) => ({ per: [...(card.per ?? []), per].slice(0, LONGEST_SET) }));
  // Where the open card is a double already, the key is about the next one.
  if ("double" in dataset && openCard()?.double) open = undefined;
  if ("double" in dataset) sayMore(() => ({ double: true }));
  if (add) start({ kind: /** @type {Piece["kind"]} */ (add) });
  if (piece) start(pieceOf(key));
  if (piece && open) open.whole = true;
  if ("delete" in dataset) backspace();
  if (!chosen) return;
  [pile, open] = [chosen, undefined];
  drawKnown();
  if (draft) start(draft);
}

/** They stay as they are until another pile is chosen, so that no key moves under a thumb. */
function drawKnown() {
  /** @type {Piece[]} */
  const all = JSON.parse(the("#card-keys").dataset.faces ?? "");
  const known = the("#faces");
  known.replaceChildren(...all.filter(({ ingredient }) => ingredient === pile).map(knownKey));
  known.dataset.of = pile;
  known.scrollLeft = 0;
}

function nextStep() {
  if (draft) return pile ? "its-points" : "its-pile";
  const card = openCard();
  if (card) return card.per?.length ? "more" : "flat";
  return !pile ? "pile" : pieces(pile).length ? "next" : "first";
}

function draw(afterKey = false) {
  if (!$("#card-keys")) return;
  drawBoard(line);
  const now = `${facts().table} ${board().dataset.here}`;
  if (now !== owner) {
    // After a reload, the keys go on where they were.
    const left = kept.get("piles");
    [owner, pile, open, draft] = left?.[0] === now ? left : [now, ""];
  }
  kept.set("piles", [owner, pile, open, draft]);
  if (the("#faces").dataset.of !== pile) drawKnown();
  drawPiles(pile);
  for (const list of $$("[data-row]", board())) list.hidden = list.dataset.row !== pile;
  $("#draft")?.remove();
  if (draft)
    board().append(
      Object.assign(document.createElement("ul"), { id: "draft", className: "sentences" }),
    );
  const ringed = draft ? the("#draft").appendChild(line(draft)) : open && find(open.piece);
  for (const each of $$(".piece")) each.classList.toggle("open", each === ringed);
  guide(say(nextStep(), pile ? nameOf(pile) : board().dataset.name));
  if (!afterKey) return;
  ringed?.scrollIntoView({ block: "nearest" });
  if (ringed) the("#say").textContent = the(".said", ringed).textContent;
}

onKeys(":is(#card-keys, #piles)", (key) => {
  clearNotices();
  the("#guide").classList.remove("urgent");
  // Undo, or another phone, may have taken it away.
  if (open && !find(open.piece)) open = undefined;
  press(key);
  draw(true);
});

on(
  "click",
  ".board [data-remove]",
  (button, event) => {
    event.preventDefault();
    if (button.closest("#draft")) draft = undefined;
    else remove(button.closest(".piece"));
    draw();
  },
  { first: true },
);

// Half a card must be finished or removed before the player is done.
on(
  "click",
  ".screen:has(#draft) .main",
  (_, event) => {
    event.preventDefault();
    the("#guide").classList.add("urgent");
  },
  { first: true },
);

tapped.listen((control) => {
  if (!control.matches("a")) open = undefined;
  outbox.resume();
});
outbox.changed.listen(() => draw());
arrived.listen(() => draw());
document.addEventListener("visibilitychange", outbox.resume);
