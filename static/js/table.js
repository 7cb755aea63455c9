// A table in play: a turn that nobody has tapped for a while, and who a prompt should face.
import { $, facts, on } from "./page.js";
import { arrived } from "./screen.js";

let timer = 0;
/** @type {string | undefined} In table mode, the id of the seat that was last tapped. */
let lastSeat;

/** Polls bring nothing while nothing is tapped, so it is the phone that notices the silence. */
function watchForSilence() {
  clearTimeout(timer);
  const seconds = Number(facts().quietIn);
  if (seconds > 0)
    timer = setTimeout(() => Object.assign(facts(), { quietIn: "0" }), seconds * 1e3);
}

function faceWhoeverAnswers() {
  const winner = $("#sides:not([hidden])")?.dataset.seat;
  const seat = $(`#${lastSeat ?? `place${winner}`}`) ?? $(".edge [aria-current]");
  const facing = seat && getComputedStyle(seat).getPropertyValue("--facing");
  document.body.style.setProperty("--facing", facing || "0deg");
}

on(
  "click",
  ".edge .seat",
  (seat) => {
    lastSeat = seat.id;
    faceWhoeverAnswers();
  },
  { first: true },
);
addEventListener("resize", faceWhoeverAnswers);
arrived.listen(({ isNew }) => {
  if (isNew) lastSeat = undefined;
  watchForSilence();
  faceWhoeverAnswers();
});
