// The player's side of the outbox: taps become entries, which are listed, undone and handed back.
import { go } from "./navigation.js";
import * as outbox from "./outbox.js";
import { $, $$, facts, on, onHtmx, parse, Signal, textOf, the, words } from "./page.js";
import { arrived, clearNotices, isPanel, notice, visit } from "./screen.js";
import { trouble, troubleChanged } from "./transport.js";

/** Milliseconds before a tap is listed: before the player can wonder, and tap again. */
const BRIEF = 300;
const TABLE_PATH = /^.*?\/t\/\w+/;

/** @type {Signal<Entry>} */
export const takenBack = new Signal();

/** @type {Entry | undefined} The latest entry, if it has landed and the screen does not show it. */
let undrawn;

const labelOf = (/** @type {Entry} */ { label }) => label ?? words("unnamed");
const isWithdrawal = (/** @type {Entry} */ { fields }) => fields.at(-1)?.[0] === "withdraw";
const tablePath = (url = "") => url.match(TABLE_PATH)?.[0] ?? "";

/** What the player has made, less the half-typed numbers that have been finished since. */
function listed() {
  const all = outbox.waiting().filter((entry) => !isWithdrawal(entry));
  return all.filter(({ sid }) => !all.some(({ replaces }) => replaces?.includes(sid)));
}

function nameOf(/** @type {HTMLElement} */ control) {
  const caption = /** @type {HTMLElement} */ (control.cloneNode(true));
  for (const aside of $$("small, [aria-hidden]", caption)) aside.remove();
  return control.getAttribute("aria-label") ?? textOf(caption);
}

/** "Won a diner: Ana, 5, No side", from the form as it stands. */
function describe(/** @type {HTMLFormElement} */ form, /** @type {HTMLElement} */ button) {
  const title = isPanel() && button.id !== "undo" ? `${facts().title}: ` : "";
  const ticked = [...form.elements].filter((field) =>
    field.matches("label > :checked:not([data-silent])"),
  );
  const chosen = ticked.map(
    (field) => field.getAttribute("aria-label") ?? nameOf(field.parentElement ?? form),
  );
  const typed = /** @type {HTMLInputElement[]} */ ($$("input:not([type], td *)", form));
  const parts = [...chosen, ...typed.map(({ value }) => value && `\u2068${value}\u2069`)];
  return title + [...parts, nameOf(button)].filter(Boolean).join(", ");
}

onHtmx("config:request", ({ ctx: { sourceElement: form, request } }, event) => {
  const table = form.dataset.move;
  if (!table || !(form instanceof HTMLFormElement)) return;
  event.preventDefault();
  const { body, submitter, action: url } = request;
  const returned = entryOf(form);
  if (returned) outbox.discard(returned);
  // What is handed back is entered for the table as it is now. It keeps its `edition`, since it
  // may name an entry by number.
  for (const name of returned && outbox.ofThisTable(returned) ? ["seen", "step"] : []) {
    body.set(name, $(`#f [name=${name}]`)?.getAttribute("value") ?? "");
  }
  // The sheet's cells are entries of their own.
  const fields = /** @type {string[][]} */ ([...body]).filter(
    ([name]) => form.id !== "sheet" || !/^(c|was)-/.test(name),
  );
  const last = listed().at(-1);
  const same = last?.visit === visit && JSON.stringify(last.fields) === JSON.stringify(fields);
  if (same && !submitter?.hasAttribute("data-counts")) {
    return trouble && the("#notices").append(notice(words("again")));
  }
  const label = returned?.cell ? undefined : returned?.label;
  outbox.add({
    table,
    url,
    fields,
    label: label ?? describe(form, submitter ?? form),
    isUndo: submitter?.id === "undo",
    closes: /(^|then=)table$|then=table&/.test(submitter?.value ?? "") ? tablePath(url) : undefined,
  });
  outbox.resume();
});

on(
  "click",
  "#undo",
  (_, event) => {
    const last = listed().findLast(outbox.ofThisTable);
    if (!last) return;
    event.preventDefault();
    // What comes before a waiting Undo, only the server knows.
    if (last.isUndo) return;
    clearNotices();
    outbox.withdraw(last);
    takenBack.tell(last);
  },
  { first: true },
);

function drawList() {
  const entries = listed().filter(({ held }) => !held);
  const overdue = entries.some(
    ({ at, cell, edit, waited }) => waited || (!cell && !edit && Date.now() - at >= BRIEF),
  );
  const list = the("#waiting");
  const labels = trouble || overdue ? entries.map(labelOf) : [];
  if (
    labels.join() !==
    $$("li", list)
      .map((item) => item.textContent)
      .join()
  ) {
    const item = (/** @type {string} */ textContent) =>
      Object.assign(document.createElement("li"), { textContent });
    list.replaceChildren(...labels.map(item));
    list.hidden = !labels.length;
    list.scrollTop = list.scrollHeight;
  }
  const count = entries.length ? ` ${words("unsent")} ${entries.length}` : "";
  setText(the("#net"), trouble && trouble + count);
  const here = outbox.waiting().filter(outbox.ofThisTable);
  document.body.classList.toggle("offline", !!trouble);
  document.body.classList.toggle("unsaved", outbox.sendable().length + here.length > 0);
  document.body.classList.toggle("behind", labels.length > 0 && here.length > 0);
}

function drawUndo() {
  const undo = $("#undo");
  if (!undo) return;
  const last = listed().findLast(outbox.ofThisTable);
  const named = last ?? undrawn;
  const text = named && !named.isUndo ? words("undo-what", labelOf(named)) : undo.dataset.stored;
  setText(the("span", undo), text);
  undo.hidden = !text;
  undo.setAttribute("aria-disabled", `${!!last?.isUndo}`);
}

/** Each stays until it is entered or dismissed. Away from any table, they are of every table. */
function drawHandedBack() {
  const shown = outbox.handedBack().filter((entry) => !facts().table || outbox.ofThisTable(entry));
  const firstCell = shown.find(({ cell, hushed }) => cell && !hushed);
  const held = listed().filter((entry) => entry.held && !facts().table);
  const wanted = new Map(
    shown
      .filter((entry) => !entry.cell || entry === firstCell)
      .map((entry) => [entry.key, () => handedBackNotice(entry)]),
  );
  const taps = shown.filter(({ cell }) => !cell);
  if (taps.length > 2) {
    const text = words("several", `${taps.length}`);
    wanted.set(text, () => summaryNotice(text, taps));
  }
  if (held.length) {
    const text = words("held", held.map(labelOf).join("; "));
    const all = outbox.waiting().filter((entry) => entry.held);
    wanted.set(text, () => summaryNotice(text, all));
  }
  for (const old of $$("#notices [data-keep]")) {
    if (!wanted.delete(old.dataset.keep ?? "")) old.remove();
  }
  for (const [key, make] of wanted) {
    const element = make();
    element.dataset.keep = key;
    the("#notices").append(element);
    htmx.process(element);
  }
}

function handedBackNotice(/** @type {Entry} */ entry) {
  const element = the(".notice", parse(entry.notice ?? ""));
  if (entry.cell || !entry.label) return element;
  const textContent = words("not-entered", entry.label);
  the("p", element).prepend(Object.assign(document.createElement("b"), { textContent }));
  return element;
}

/** A notice about several entries, whose one button gives them all up. */
function summaryNotice(/** @type {string} */ text, /** @type {Entry[]} */ entries) {
  const element = notice(text);
  const button = the("[data-dismiss]", element);
  button.removeAttribute("aria-label");
  Object.assign(button, { className: "link", textContent: words("discard") });
  button.addEventListener("click", () => entries.forEach(outbox.discard));
  element.classList.add("summary");
  return element;
}

function entryOf(/** @type {Element} */ part) {
  const key = part.closest("[data-keep]")?.getAttribute("data-keep");
  return outbox.handedBack().find((entry) => entry.key === key);
}

// A refused cell stays refused, with its text, until it is typed again.
on(
  "click",
  "[data-dismiss]",
  (button) => {
    const entry = entryOf(button);
    if (entry?.cell) outbox.save({ ...entry, hushed: true });
    else if (entry) outbox.discard(entry);
  },
  { first: true },
);

function setText(/** @type {Element} */ element, text = "") {
  if (element.textContent !== text) element.textContent = text;
}

/** A panel whose entry has to wait closes, as it would have, so that nobody sends it twice. */
function closePanel() {
  const entry = listed().find((each) => each.closes && each.visit === visit);
  if (!entry?.closes || !isPanel() || !(trouble || entry.waited)) return;
  outbox.save({ ...entry, visit: undefined });
  go(entry.closes);
}

function draw() {
  drawList();
  drawUndo();
  drawHandedBack();
  closePanel();
}

outbox.changed.listen(() => {
  draw();
  setTimeout(drawList, BRIEF + 1);
});
troubleChanged.listen(draw);
// Another tab shares the outbox.
addEventListener("storage", () => outbox.changed.tell());

outbox.answered.listen(({ entry, taken, drawn }) => {
  if (taken && !drawn && entry.label && outbox.ofThisTable(entry)) undrawn = entry;
});

arrived.listen(({ isNew }) => {
  undrawn = undefined;
  const here = outbox.waiting().filter(outbox.ofThisTable);
  // The table is open again, so this is the link that its held entries were waiting for.
  for (const entry of isNew ? here.filter(({ held }) => held) : []) {
    const url = entry.url.replace(TABLE_PATH, tablePath(facts().url));
    outbox.save({ ...entry, url, held: false, closes: undefined });
  }
  draw();
});
