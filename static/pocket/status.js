// What the shell itself tells the player. The words are in templates/pocket/status.html.

import { build, root } from "./site.js";

const strip = () => /** @type {HTMLElement} */ (document.getElementById("pocket-status"));

/** @param {string} name */
export function words(name) {
  const template = document.querySelector(`template[data-words="${name}"]`);
  return /** @type {HTMLTemplateElement} */ (template).content.cloneNode(true);
}

/** A line above the screen. @param {string} name */
export function say(name) {
  if (strip().dataset.saying === name) return;
  strip().dataset.saying = name;
  strip().replaceChildren(words(name));
}

/** Take the line away, if it is one of these. @param {string[]} names */
export function unsay(...names) {
  if (!names.includes(strip().dataset.saying ?? "")) return;
  delete strip().dataset.saying;
  strip().replaceChildren();
}

/** @param {number} fraction */
export function progress(fraction) {
  say("downloading");
  /** @type {HTMLProgressElement} */ (strip().querySelector("progress")).value = fraction;
}

/** What a dialog's buttons do, by their `data-does`. @typedef {Record<string, (button: HTMLElement) => unknown>} Actions */

/**
 * Cover the app, in place of any other cover.
 * @param {string} name @param {Actions} [actions] @param {string} [cause] For a report.
 */
export function halt(name, actions = {}, cause = name) {
  document.querySelector("dialog.halt")?.remove();
  document.body.append(words(name));
  const dialog = /** @type {HTMLDialogElement} */ (document.body.lastElementChild);
  dialog.dataset.name = name;
  const texts = {
    link: root.href,
    details: [cause, `Build ${build.id}`, navigator.userAgent].join("\n"),
  };
  for (const field of dialog.querySelectorAll("textarea")) {
    field.value = texts[/** @type {"link" | "details"} */ (field.name)];
  }
  offer(dialog, { retry: () => location.reload(), copy, ...actions });
  dialog.showModal();
  dialog.addEventListener("close", () => dialog.isConnected && dialog.showModal());
  return dialog;
}

/** A button shows once it has something to do. @param {HTMLElement} dialog @param {Actions} actions */
export function offer(dialog, actions) {
  for (const button of dialog.querySelectorAll("button")) {
    const act = actions[button.dataset.does ?? ""];
    if (act) Object.assign(button, { hidden: false, onclick: () => act(button) });
  }
}

/** Where the clipboard is refused, the text is left selected. @param {HTMLElement} button */
async function copy(button) {
  const field = /** @type {HTMLTextAreaElement} */ (button.previousElementSibling);
  field.select();
  const isCopied = await navigator.clipboard?.writeText(field.value).then(() => true, console.warn);
  if (isCopied) button.textContent = button.dataset.done ?? "";
}

/** Take this cover away, if it is the one on show. @param {string} name */
export function lift(name) {
  document.querySelector(`dialog.halt[data-name="${name}"]`)?.remove();
}
