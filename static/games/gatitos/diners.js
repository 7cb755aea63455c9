// Gatitos, played on the players. The forms work alone: this keeps them ready for the next tap.
import * as outbox from "../../js/outbox.js";
import { $, $$, on, parse, the } from "../../js/page.js";
import { arrived, changedUnderThumb, shield, tapped } from "../../js/screen.js";

/** Pixels around a tap. */
const THUMB = 24;

const picked = () => $("[name=pick]:checked");
const envelope = () => the("#diners .envelope");
const waiting = () => outbox.waiting().filter(outbox.ofThisTable);
const isWin = (/** @type {URLSearchParams} */ act) =>
  ["win_diner", "won_earlier"].includes(act.get("do") ?? "");

function drawPrompt() {
  const pick = picked();
  for (const name of $$("[data-picked]")) name.textContent = pick?.getAttribute("aria-label") ?? "";
  for (const part of $$("[data-unless-seat]")) {
    part.hidden = part.dataset.unlessSeat === pick?.dataset.seat;
  }
  pick?.closest(".seats-grid label")?.scrollIntoView({ block: "nearest" });
}

/** The side of a win that still waits is offered at once. Any other waiting tap ends the offer. */
function drawSideOffer() {
  const offer = $("#sides");
  if (!offer) return;
  const last = waiting().at(-1);
  const act = last && outbox.actOf(last);
  const seat = act ? isWin(act) && act.get("seat") : offer.dataset.seat;
  offer.hidden = !seat;
  /** @type {HTMLInputElement} */ (the("[name=seat]", offer)).value = seat || "";
  if (seat) the("[data-winner]", offer).textContent = $(`#pick${seat}`)?.dataset.player ?? "";
}

/** A diner whose win or steal still waits lies in front of its player, so that it can be tapped. */
function drawWaitingDiners() {
  if (!$("#diners") || picked()?.closest(".waiting")) return;
  for (const pile of $$(".won .waiting")) pile.replaceChildren();
  for (const card of $$(".won .diner[hidden]")) card.hidden = false;
  for (const act of waiting().map(outbox.actOf)) {
    const [seat, points] = [act.get("seat"), act.get("points") ?? ""];
    const stolen = act.get("do") === "steal_diner";
    if (!(stolen || isWin(act)) || !/^-?\d+$/.test(points)) continue;
    const held = $$(`label.diner:not([hidden]):has([data-seat="${act.get("from")}"])`);
    const taken = stolen && held.findLast((card) => the("b", card).textContent === points);
    if (taken) taken.hidden = true;
    const blank = $(`#blank${seat}`)?.innerHTML ?? "";
    $(`#waiting${seat}`)?.append(parse(blank.replaceAll("_points_", points)));
  }
}

// Keys come up under the thumb, so it is the spot that is covered.
on("click", "[name=pick], [name=how]", (_, { clientX: x, clientY: y }) => {
  shield({ getBoundingClientRect: () => new DOMRect(x - THUMB, y - THUMB, 2 * THUMB, 2 * THUMB) });
});

// Whoever types a side and then goes on means to save it.
on(
  "click",
  ":is(a, button, [name=pick]):not(#sides *, #undo)",
  () => {
    const typed = /** @type {HTMLInputElement | null} */ ($("#sides:not([hidden]) [name=points]"));
    if (typed?.value.trim()) typed.form?.requestSubmit($("#sides > button"));
  },
  { first: true },
);

on("input", "[name=pick]", (pick) => {
  // What was chosen for another player or card does not carry over.
  pick.form.reset();
  pick.checked = true;
  // The move is for the game as it stands now, whatever another phone enters meanwhile.
  for (const name of ["edition", "seen", "step"]) {
    const now = the(`#f [name=${name}]`).getAttribute("value") ?? "";
    the(`[name=${name}]`, envelope()).setAttribute("value", now);
  }
  envelope().setAttribute("hx-morph-skip", "");
  drawPrompt();
});

on("reset", "#diners", () => {
  // A refused form comes back with its pick, which Cancel must clear too.
  $("[name=pick][checked]")?.removeAttribute("checked");
  envelope().removeAttribute("hx-morph-skip");
  setTimeout(drawWaitingDiners);
});

tapped.listen((control) => {
  const { form } = /** @type {HTMLButtonElement} */ (control);
  if (!form?.matches("#diners, #sides")) return;
  changedUnderThumb();
  // Once the outbox has read it.
  setTimeout(() => {
    form.reset();
    /** @type {HTMLFormElement | null} */ ($("#sides"))?.reset();
    for (const details of $$(".other[open]")) details.removeAttribute("open");
  });
});

function draw() {
  drawSideOffer();
  drawWaitingDiners();
}

outbox.changed.listen(draw);
arrived.listen(() => {
  draw();
  drawPrompt();
});
