// The result, counted up before everyone. The server has worked out each step: this only paces them.
import { $, $$, facts, on, onHtmx, the } from "./page.js";
import { arrived, shield } from "./screen.js";

/** Milliseconds: for the whole count, at most for one step, and for reading a tie-break. */
const WHOLE = 9000;
const LONGEST_STEP = 3000;
const TIE = 3500;
/** Before the first step, and after the last. */
const BREATH = 600;

/** @type {string | undefined} The table that this page has been showing unfinished. */
let watching;
let timer = 0;

/** @typedef {{ order: number[], leaders: number[], totals: number[], gains: number[] }} Step */
/** @type {(element: HTMLElement) => Step} */
const stepOf = ({ dataset }) => JSON.parse(dataset.step ?? "");
const steps = () => $$("#reveal [data-step]");

function show(/** @type {HTMLElement} */ heading) {
  const { order, leaders, totals, gains } = stepOf(heading);
  const most = Math.max(1, ...steps().flatMap((each) => Object.values(stepOf(each).totals)));
  for (const each of steps()) each.classList.toggle("now", each === heading);
  for (const runner of $$("#reveal [data-seat]")) {
    const seat = Number(runner.dataset.seat);
    runner.style.setProperty("--place", `${order.indexOf(seat)}`);
    runner.style.setProperty("--share", `${Math.max(0, totals[seat]) / most}`);
    runner.classList.toggle("leads", leaders.includes(seat));
    the(".gain", runner).textContent = gains[seat]
      ? `${gains[seat] > 0 ? "+" : ""}${gains[seat]}`
      : "";
    const toCome = "totalOnly" in runner.dataset && !totals[seat];
    the(".sum", runner).textContent = toCome ? "?" : `${totals[seat]}`;
  }
}

function play(index = 0) {
  const all = steps();
  if (!all[index]) return end();
  show(all[index]);
  const lasts = all[index].matches(".tie") ? TIE : Math.min(LONGEST_STEP, WHOLE / all.length);
  timer = setTimeout(play, lasts + (all[index + 1] ? 0 : BREATH), index + 1);
}

function end() {
  clearTimeout(timer);
  const reveal = $("#reveal:not([hidden])");
  if (!reveal) return;
  reveal.hidden = true;
  // "Play again" comes up where the skip was.
  shield(the(".dock"), BREATH);
  if (document.activeElement === document.body) $("h1")?.focus({ preventScroll: true });
}

// Before the swap, so that no frame shows the winner.
onHtmx("before:swap", ({ tasks }) => {
  const next = tasks[0]?.type === "main" && $(".screen", tasks[0].fragment);
  if (!next || !watching || next.dataset.table !== watching) return;
  if (!matchMedia("(prefers-reduced-motion: reduce)").matches)
    $("#reveal", next)?.removeAttribute("hidden");
});

arrived.listen(({ isNew }) => {
  const { table, step } = facts();
  // A look at the rules, or at a panel of the finished table, does not cost a phone the reveal.
  if (table && !step?.startsWith("finished")) watching = table;
  else if (!("panel" in facts() || $("[id^=s-rules]"))) watching = undefined;
  if (!isNew) return;
  clearTimeout(timer);
  if (!$("#reveal:not([hidden])")) return;
  const runners = $$("#reveal [data-seat]");
  the("#reveal").style.setProperty("--runners", `${runners.length}`);
  for (const [place, runner] of runners.entries()) runner.style.setProperty("--place", `${place}`);
  steps()[0].classList.add("now");
  timer = setTimeout(play, BREATH);
});

on("click", "#reveal", end);
on("keydown", "body:has(#reveal:not([hidden]))", (_, { repeat }) => repeat || end());
