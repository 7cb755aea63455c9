// Carnuta's cards, entered as they lie: a column, then for each card its points and what it counts.
import * as outbox from "../../js/outbox.js";
import { $, $$, facts, kept, on, the } from "../../js/page.js";
import { arrived, clearNotices, onKeys, tapped } from "../../js/screen.js";
import { board, drawBoard, drawn, find, pieceOf, sentence } from "./board.js";

/** Milliseconds of rest after which a card is sent. A later key then changes it. */
const IDLE = 900;
const SLOTS = 8;
const LONGEST_SET = 8;
const MOVES = {
  card: ["add_card", "remove_card"],
  salt: ["add_salt", "remove_salt"],
  token: ["take_token", "return_token"],
};

let owner = "";
let column = "";
/**
 * What the keys write on. One that was `picked` with a tap takes a digit as its new points.
 * @type {{ piece: Piece, entry?: string, picked?: boolean } | undefined}
 */
let open;
/** @type {{ text: string, isNew: boolean } | undefined} Points that have no key of their own. */
let long;
let firstFace = 0;
let idle = 0;

/** @type {(seat: string, old?: Piece, now?: Piece) => string} */
function act(seat, old, now) {
  const { kind, ingredient, points, per = [], double } = /** @type {Piece} */ (now ?? old);
  const move = old && now ? "change_card" : MOVES[kind][now ? 0 : 1];
  const query = new URLSearchParams({ do: move, seat, ingredient });
  query.set("then", `cards/${seat}`);
  if (kind !== "card") return `${query}`;
  if (old) query.set("old", JSON.stringify({ ...old, kind: undefined }));
  query.set("points", `${points}`);
  if (double) query.set("double", "1");
  for (const row of per) query.append("per", row);
  return `${query}`;
}

/** Every key is in the outbox at once. Until its entry leaves, further keys rewrite that one. */
function put(/** @type {Piece | undefined} */ now) {
  const seat = board().dataset.seat ?? "";
  const last = outbox.waiting().at(-1);
  const unsent = last && last.key === open?.entry && !last.tried ? last : undefined;
  const old = unsent ? unsent.edit?.old : open?.piece;
  open = now && { piece: now };
  if (!old && !now) return unsent && outbox.discard(unsent);
  const envelope = /** @type {string[][]} */ ([...new FormData(the("#f"))]);
  const said = sentence(/** @type {Piece} */ (now ?? old));
  const what = {
    table: facts().table ?? "",
    url: facts().url ?? "",
    fields: [...envelope, ["act", act(seat, old, now)]],
    label: `${board().dataset.title}: ${now ? "" : "− "}${said}`,
    edit: { seat, old, now },
  };
  const entry = unsent ? outbox.save({ ...unsent, ...what }) : outbox.add(what);
  if (open) open.entry = entry.key;
  outbox.pause(entry);
  outbox.flush();
  clearTimeout(idle);
  idle = setTimeout(outbox.resume, now?.kind === "card" ? IDLE : 0);
}

function start(/** @type {Partial<Piece>} */ piece) {
  open = undefined;
  put({ kind: "card", ingredient: column, ...piece });
}

/** These keys say more about a card, so with none open they point at the digits. */
function change(/** @type {(card: Piece) => Partial<Piece>} */ how) {
  if (open?.piece.kind === "card") return put({ ...open.piece, ...how(open.piece) });
  the("#card-keys").dataset.nudge = "";
}

function setPoints(/** @type {number} */ points, /** @type {boolean} */ isNew) {
  if (isNew || open?.piece.kind !== "card") start({ points });
  else change(() => ({ points }));
}

function typeLong(/** @type {(text: string) => string} */ how) {
  const text = how(long?.text ?? "");
  if (!long) return;
  const hadNumber = /\d/.test(long.text);
  long.text = text;
  if (/\d/.test(text)) setPoints(+text || 0, long.isNew && !hadNumber);
  else if (hadNumber && long.isNew) put(undefined);
  // A third digit would be the next card's. The card's own form takes longer numbers.
  if (/\d\d/.test(text)) long = undefined;
}

function backspace() {
  if (long) return typeLong((text) => text.slice(0, -1));
  if (open?.piece.per?.length) return change(({ per = [] }) => ({ per: per.slice(0, -1) }));
  if (open?.piece.double) return change(() => ({ double: false }));
  const last = $$(`[data-row=${column}] .piece:not([hidden])`, board()).at(-1);
  // With nothing open, it first shows what it would delete.
  if (open) put(undefined);
  else if (last) open = { piece: pieceOf(last), picked: true };
}

function press(/** @type {HTMLElement} */ key) {
  const { digit, per, add, face, key: name, column: chosen } = key.dataset;
  delete the("#card-keys").dataset.nudge;
  clearNotices();
  if (digit && long) return typeLong((text) => text + digit);
  if (name === "minus") return typeLong((text) => (text[0] === "-" ? text.slice(1) : `-${text}`));
  if (name === "delete") return backspace();
  long = name === "long" && !long ? { text: "", isNew: !open?.picked } : undefined;
  if (digit) setPoints(+digit, !open?.picked);
  if (per) change((card) => ({ per: [...(card.per ?? []), per].slice(0, LONGEST_SET) }));
  if (name === "double") change((card) => ({ double: !card.double }));
  if (name === "remove") put(undefined);
  if (name === "done" && open?.picked) open = undefined;
  if (add) start({ kind: /** @type {Piece["kind"]} */ (add) });
  if (face) start(pieceOf(key));
  if (name === "more") drawFaces(firstFace + SLOTS - 1);
  if (!chosen) return;
  [column, open] = [chosen, undefined];
  drawFaces();
}

/** They stay as they are until another column is chosen, so that no key moves under a thumb. */
function drawFaces(from = 0) {
  /** @type {Piece[]} */
  const all = JSON.parse(the("#known").dataset.faces ?? "");
  const faces = all.filter(({ ingredient }) => ingredient === column);
  const paged = faces.length > SLOTS;
  firstFace = from < faces.length ? from : 0;
  const shown = faces.slice(firstFace, firstFace + SLOTS - Number(paged));
  the("#faces").replaceChildren(...shown.map((face) => drawn({ ...face, kind: "card" }, "face")));
  the("[data-key=more]").hidden = !paged;
}

function draw() {
  const pad = $("#card-keys");
  if (!pad) return;
  drawBoard();
  const now = `${facts().table} ${board().dataset.seat}`;
  if (now !== owner) {
    // After a reload, the keys go on where they were.
    const left = kept.get("cards");
    [owner, column, open, long] = left?.[0] === now ? left : [now, ""];
  }
  kept.set("cards", [owner, column, open]);
  if (!column || !pad.dataset.mode) {
    column ||= the("[data-column]").dataset.column ?? "";
    drawFaces();
  }
  const ringed = open && find(open.piece);
  for (const each of $$(".piece")) each.classList.toggle("open", each === ringed);
  for (const tab of $$("[data-column]")) {
    tab.setAttribute("aria-pressed", `${tab.dataset.column === column}`);
  }
  the("[data-key=double]").setAttribute("aria-pressed", `${!!(ringed && open?.piece.double)}`);
  pad.dataset.mode = long ? "long" : ringed && open?.picked ? "picked" : "faces";
  the("output", pad).textContent = long?.text.replace("-", "−") ?? "";
  const elsewhere = the("#elsewhere");
  elsewhere.dataset.url = ringed?.getAttribute("href") ?? "";
  elsewhere.hidden = !elsewhere.dataset.url;
  ringed?.scrollIntoView({ block: "nearest" });
}

onKeys("#card-keys", (key) => {
  if (key.id === "elsewhere") return htmx.ajax("GET", key.dataset.url ?? "", { replace: "true" });
  // Undo, or another phone, may have taken it away.
  if (open && !find(open.piece)) [open, long] = [undefined, undefined];
  press(key);
  draw();
  if (open) the("#say").textContent = sentence(open.piece);
});

on(
  "click",
  ".board .piece",
  (element, event) => {
    event.preventDefault();
    event.stopPropagation();
    const piece = pieceOf(element);
    const again = open?.picked && element.matches(".open");
    [column, open, long] = [
      piece.ingredient,
      again ? undefined : { piece, picked: true },
      undefined,
    ];
    drawFaces();
    draw();
  },
  { first: true },
);

on("keydown", "body:has(#card-keys)", (_, { key, ctrlKey, metaKey }) => {
  const match = /^\d$/.test(key) ? `digit="${key}"` : key === "Backspace" && "key=delete";
  if (match && !ctrlKey && !metaKey) the(`#card-keys [data-${match}]`).click();
});

tapped.listen((control) => {
  if (!control.matches("a")) open = undefined;
  long = undefined;
  outbox.resume();
});
outbox.changed.listen(draw);
arrived.listen(draw);
document.addEventListener("visibilitychange", outbox.resume);
