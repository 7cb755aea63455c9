// Gatitos, played on the players. The forms work alone: this keeps them ready for the next tap.
import * as outbox from "../../js/outbox.js";
import { $, $$, on, the } from "../../js/page.js";
import { arrived, changedUnderThumb, shield, tapped } from "../../js/screen.js";

/** Pixels around a tap. */
const THUMB = 24;

const picked = () => /** @type {HTMLInputElement | null} */ ($("[form=diners][name=seat]:checked"));
const envelope = () => the("#diners .envelope");

function drawPad() {
  const seat = picked();
  for (const name of $$("[data-picked]")) name.textContent = seat?.dataset.name ?? "";
  seat?.closest(".seat")?.scrollIntoView({ block: "nearest" });
}

/** The side of a win that still waits is offered at once. Any other waiting tap ends the offer. */
function drawSideOffer() {
  const offer = $("#sides");
  const last = outbox.waiting().findLast(outbox.ofThisTable);
  if (!offer) return;
  const won = last && outbox.actOf(last).get("do") === "win_diner";
  const seat = last ? won && Object.fromEntries(last.fields).seat : offer.dataset.seat;
  offer.hidden = !seat;
  $("#jumped")?.toggleAttribute("hidden", !!last);
  /** @type {HTMLInputElement} */ (the("[name=seat]", offer)).value = seat || "";
  const name = $(`[form=diners][name=seat][value="${seat}"]`)?.dataset.name;
  if (name) the("[data-winner]", offer).textContent = name;
}

// Keys and diners come up under the thumb, so it is the spot that is covered.
on("click", "[form=diners][name=seat]", (_, { clientX: x, clientY: y }) => {
  shield({ getBoundingClientRect: () => new DOMRect(x - THUMB, y - THUMB, 2 * THUMB, 2 * THUMB) });
});

// Whoever types a side and then goes on means to save it.
on(
  "click",
  ":is(a, button, [form=diners]):not(#sides *, #undo)",
  () => {
    const typed = /** @type {HTMLInputElement | null} */ ($("#sides:not([hidden]) [name=points]"));
    if (typed?.value.trim()) typed.form?.requestSubmit($("#sides > button"));
  },
  { first: true },
);

on("input", "[form=diners][name=seat]", () => {
  // The win is for the game as it stands now, whatever another phone enters meanwhile.
  for (const name of ["seen", "step"]) {
    const now = the(`#f [name=${name}]`).getAttribute("value") ?? "";
    the(`[name=${name}]`, envelope()).setAttribute("value", now);
  }
  envelope().setAttribute("hx-morph-skip", "");
  drawPad();
});

on("reset", "#diners", () => {
  // A refused form comes back with its player picked, which Cancel must clear too.
  picked()?.removeAttribute("checked");
  envelope().removeAttribute("hx-morph-skip");
});

tapped.listen((control) => {
  const { form } = /** @type {HTMLButtonElement} */ (control);
  if (!form?.matches("#diners, #sides")) return;
  changedUnderThumb();
  // Once the outbox has read it.
  setTimeout(() => {
    form.reset();
    for (const details of $$(".other[open]")) details.removeAttribute("open");
  });
});
outbox.changed.listen(drawSideOffer);
arrived.listen(() => {
  drawSideOffer();
  drawPad();
});
