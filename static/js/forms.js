// Small comforts in forms. Every form works without them.
import { $, $$, facts, kept, on, onHtmx, the, words } from "./page.js";
import { arrived, leaving, notice, tapped } from "./screen.js";

/** Milliseconds for which a half-filled form is brought back. */
const DRAFT_LASTS = 600_000;

/** @type {(selector: string, root?: ParentNode) => HTMLInputElement[]} */
const inputs = $$;
const seats = () => inputs("[data-players] [name=name]");

function hideSeatedNames() {
  const seated = seats().map(({ value }) => value.trim().toLowerCase());
  for (const chip of inputs("[data-players] [name=add]")) {
    chip.hidden = !seated.includes("") || seated.includes(chip.value.toLowerCase());
  }
}

function nameSeatButtons() {
  for (const input of seats()) {
    const name = input.value.trim();
    for (const button of $$("[data-names]", input.parentElement ?? input)) {
      button.setAttribute("aria-label", button.dataset.names?.replace("{}", () => name) ?? "");
    }
  }
}

function drawSeats() {
  hideSeatedNames();
  nameSeatButtons();
}

on("input", "[data-players]", drawSeats);
// A number is either one of those offered or typed, never both.
on("input", ".numbers", (numbers, { target }) => {
  for (const other of inputs("input", numbers).filter((input) => input !== target)) {
    if (other.type === "radio") other.checked = false;
    else other.value = "";
  }
});
on("input", "[type=file]", (input) => {
  input.setCustomValidity(input.files[0]?.size > +input.dataset.most ? input.dataset.tooBig : "");
  input.reportValidity();
});

on("click", "[data-players] [name=add]", (chip, event) => {
  event.preventDefault();
  seats().filter(({ value }) => !value.trim())[0].value = chip.value;
  drawSeats();
});
on("click", "[data-select]", (input) => input.select());
on("click", "[data-print]", () => print());

// Whoever types in a field with its own Save, then taps the main button, means to save it.
on(
  "click",
  ".dock .main",
  (_, event) => {
    const form = inputs("form.inline[data-move] input:not([type])").find(isChanged)?.form;
    form?.requestSubmit($("button", form));
    if (!form || "goesOn" in form.dataset) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { first: true },
);

// Enter goes on to the next name, and sends the form from an empty or last one.
on("keydown", "[enterkeyhint=next]", (input, event) => {
  const all = inputs("[enterkeyhint=next]", input.form);
  const next = all[all.indexOf(input) + 1];
  if (event.key !== "Enter" || event.isComposing || !next || (!input.value && !input.list)) return;
  event.preventDefault();
  next.focus();
});

onHtmx("config:request", ({ ctx: { sourceElement } }, event) => {
  if (sourceElement.matches(".working:not(.htmx-request *)")) event.preventDefault();
});

// A half-filled form comes back whole after a look at the rules, a change of language or a reload.

const fields = () =>
  inputs("main form[method=post]:not(#sheet) :is(input, select)").filter(
    ({ type, readOnly }) => !["hidden", "file"].includes(type) && !readOnly,
  );
const isChoice = (/** @type {HTMLInputElement} */ { type }) => /radio|checkbox/.test(type);
const draftKey = () => `form:${facts().url}`;
/** @type {HTMLFormElement | null | undefined} */
let sentForm;

function isChanged(/** @type {HTMLInputElement | HTMLSelectElement} */ field) {
  if (field instanceof HTMLSelectElement) {
    const first = [...field.options].find((option) => option.defaultSelected) ?? field.options[0];
    return !first.selected;
  }
  if (isChoice(field)) return field.checked !== field.defaultChecked;
  return field.value !== field.defaultValue;
}

/** The turn, and the form as it was drawn. Once either has changed, a draft would mislead. */
function setting() {
  const drawn = $$("main form[method=post] :is([checked], [selected], input:not([type]))");
  return JSON.stringify([facts().step, fields().length, drawn.map((f) => f.getAttribute("value"))]);
}

function keepDraft() {
  // A form that leads on to another screen has been dealt with, as has the rest of its own.
  if (sentForm || !fields().some(isChanged)) return;
  const values = fields().map((field) => (isChoice(field) ? field.checked : field.value));
  kept.set(draftKey(), { at: Date.now(), values, over: setting() });
}

function restoreDraft() {
  const draft = kept.get(draftKey());
  for (const key of kept.keys("form:")) {
    if (key === draftKey() || Date.now() - kept.get(key).at > DRAFT_LASTS) kept.remove(key);
  }
  if (!draft || Date.now() - draft.at > DRAFT_LASTS) return;
  if (draft.over !== setting()) return;
  for (const [index, field] of fields().entries()) {
    Object.assign(field, { [isChoice(field) ? "checked" : "value"]: draft.values[index] });
  }
  const changed = fields().filter(isChanged);
  for (const field of changed) {
    field.classList.add("draft");
    field.closest("details")?.setAttribute("open", "");
  }
  if (changed.length) the("#notices").append(notice(words("draft")));
}

tapped.listen((control) => {
  sentForm = /** @type {HTMLButtonElement} */ (control).form;
});
onHtmx("error", ({ ctx }) => {
  if (ctx?.request.method !== "POST" || ctx.entry) return;
  sentForm = null;
  for (const field of fields().filter(isChanged)) field.classList.add("draft");
  the("#notices").append(notice(words("unanswered")));
});
on("input", "main", () => {
  sentForm = null;
});
leaving.listen(keepDraft);
addEventListener("pagehide", keepDraft);

arrived.listen(({ isNew }) => {
  sentForm = null;
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  for (const input of inputs("[data-zone]")) input.value = timeZone;
  if (isNew) restoreDraft();
  drawSeats();
});
