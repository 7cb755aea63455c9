// What the shell itself tells the player. The words are in templates/pocket/status.html.

const strip = () => /** @type {HTMLElement} */ (document.getElementById("pocket-status"));

/** @param {string} name */
function words(name) {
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

/** Cover the app for good. @param {string} name @param {string} [details] */
export function halt(name, details = "") {
  if (document.querySelector("dialog.halt")) return;
  document.body.append(words(name));
  const dialog = /** @type {HTMLDialogElement} */ (document.body.lastElementChild);
  dialog.showModal();
  dialog.querySelector("pre")?.append(details);
  dialog.querySelector("button")?.addEventListener("click", () => location.reload());
  dialog.addEventListener("close", () => dialog.showModal());
}
