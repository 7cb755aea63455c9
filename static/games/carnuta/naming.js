// Naming Carnuta's ingredients by their pictures. Without it, each has a list of icons.
import { $, $$, on, the } from "../../js/page.js";
import { arrived } from "../../js/screen.js";

/** @type {(selector: string, root?: ParentNode) => HTMLSelectElement[]} */
const selects = $$;
const slots = () => selects(".naming select");
/** The name of the list that the next picture goes in. */
let aimed = "";
/** Whether the player has tapped that place. */
let chosen = false;

function draw() {
  for (const select of slots()) {
    const slot = /** @type {HTMLElement} */ (select.parentElement);
    const picture = $(`[data-picture="${select.value}"]`);
    const button = the("[data-slot]", slot);
    the("svg", button).replaceWith(
      the("svg", picture ?? the("[data-blank]", slot)).cloneNode(true),
    );
    button.setAttribute("aria-pressed", `${select.name === aimed}`);
    const name = /** @type {HTMLInputElement} */ (the("input", slot));
    name.placeholder = picture?.getAttribute("aria-label") ?? name.getAttribute("aria-label") ?? "";
  }
  const used = selects("[name^=icons]").map(({ value }) => value);
  for (const each of $$("[data-picture]")) {
    each.setAttribute("aria-pressed", `${used.includes(each.dataset.picture ?? "")}`);
  }
}

function aimAtBlank() {
  chosen = false;
  aimed = slots().find(({ value }) => !value)?.name ?? "";
}

on("click", "[data-slot]", (button) => {
  [aimed, chosen] = [selects("select", button.parentNode)[0].name, true];
  draw();
});

// A picture that is in use moves only to a place that was tapped, so a second tap changes nothing.
on("click", "[data-picture]", ({ dataset: { picture } }) => {
  const holder = slots().find(({ value }) => value === picture);
  const target = slots().find(({ name }) => name === aimed);
  if (!target || (holder && !chosen)) return;
  if (holder) holder.value = target.value;
  target.value = picture;
  aimAtBlank();
  draw();
  $("[data-slot][aria-pressed=true]")?.scrollIntoView({ block: "nearest" });
});

on("input", ".naming input", (input) => {
  const [select] = selects("select", input.parentNode);
  const typed = input.value.toLowerCase().split(" ");
  const named = [...(select?.options ?? [])].find(({ text }) => typed.includes(text.toLowerCase()));
  if (named && !select.value) select.value = named.value;
  aimAtBlank();
  draw();
});

arrived.listen(({ isNew }) => {
  if (isNew) aimAtBlank();
  draw();
});
