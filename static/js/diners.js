// Gatitos, played on the players. The forms work alone: this keeps them ready for the next tap.
import * as outbox from "./outbox.js";
import { $, $$, on, the } from "./page.js";
import { eachArrival, tapped } from "./screen.js";

const picked = () => /** @type {HTMLInputElement | null} */ ($("[form=diners][name=seat]:checked"));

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

on("input", "[form=diners][name=seat]", drawPad);

// A refused form comes back with its player picked, which Cancel must clear too.
on("reset", "#diners", () => picked()?.removeAttribute("checked"));

tapped.listen((control) => {
  const { form } = /** @type {HTMLButtonElement} */ (control);
  if (!form?.matches("#diners, #sides")) return;
  // Once the outbox has read it.
  setTimeout(() => {
    form.reset();
    for (const details of $$(".other[open]")) details.removeAttribute("open");
  });
});
outbox.changed.listen(drawSideOffer);
eachArrival(() => {
  drawSideOffer();
  drawPad();
});
