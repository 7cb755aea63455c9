// What every module needs: finding elements, listening, and the phone's own storage.

/** @type {(selector: string, root?: ParentNode) => HTMLElement | null} */
export const $ = (selector, root = document) => root.querySelector(selector);

/**
 * For an element that is always there.
 * @type {<T extends Element = HTMLElement>(selector: string, root?: ParentNode) => T}
 */
export const the = (selector, root = document) => /** @type {any} */ ($(selector, root));

/** @type {<T extends Element = HTMLElement>(selector: string, root?: ParentNode) => T[]} */
export const $$ = (selector, root = document) => Array.from(root.querySelectorAll(selector));

/** What the server says of the screen on show: its `url`, its `table` and so on. */
export const facts = () => the(".screen").dataset;

/** Whether it was opened from the home screen. An iPhone's `display-mode` does not say so. */
export const isInstalled = () =>
  "standalone" in navigator
    ? !!navigator.standalone
    : matchMedia("(display-mode: standalone)").matches;

/** A sentence from shell.html, in the player's language. */
export function words(/** @type {string} */ id, what = "") {
  const { content } = /** @type {HTMLTemplateElement} */ (the("#words"));
  return the(`#${id}`, content).textContent.replace("{}", () => what);
}

export const textOf = (/** @type {Element | null | undefined} */ element) =>
  element?.textContent.trim().replace(/\s+/g, " ") ?? "";

export const parse = (/** @type {string} */ html) =>
  Object.assign(document.createElement("template"), { innerHTML: html }).content;

/**
 * Listen for an event in whatever matches, now or after a swap.
 * @template {keyof DocumentEventMap} Name
 * @param {Name} name
 * @param {string} selector
 * @param {(element: any, event: DocumentEventMap[Name]) => unknown} listener
 */
export function on(name, selector, listener, { first = false } = {}) {
  const delegate = (/** @type {DocumentEventMap[Name]} */ event) => {
    const element = event.target instanceof Element && event.target.closest(selector);
    if (element) listener(element, event);
  };
  document.addEventListener(name, delegate, first);
}

/** @type {(name: string, listener: (detail: HtmxDetail, event: Event) => unknown) => void} */
export const onHtmx = (name, listener) =>
  htmx.on(`htmx:${name}`, (event) => listener(event.detail, event));

/**
 * News that other modules can import and listen to.
 * @template T
 */
export class Signal {
  /** @type {((news: T) => unknown)[]} */
  #listeners = [];

  listen(/** @type {(news: T) => unknown} */ listener) {
    this.#listeners.push(listener);
  }

  /** False if a listener has objected, by returning false. */
  tell(/** @type {T} */ news) {
    return !this.#listeners.map((listener) => listener(news)).includes(false);
  }
}

/** @type {Map<string, string>} Where storage is blocked or full, things last as long as the page. */
const unstored = new Map();

/** @type {<T>(action: () => T) => T | undefined} */
function attempt(action) {
  try {
    return action();
  } catch {
    return undefined;
  }
}

let site = "";

/** Where sites share an origin, and so a localStorage, each puts its name before its keys. */
export function keepUnder(/** @type {string} */ prefix) {
  site = prefix;
}

/** JSON in localStorage. */
export const kept = {
  get: (/** @type {string} */ key) =>
    JSON.parse(unstored.get(key) ?? attempt(() => localStorage.getItem(site + key)) ?? "null"),
  set(/** @type {string} */ key, /** @type {unknown} */ value) {
    const json = JSON.stringify(value);
    unstored.set(key, json);
    attempt(() => {
      localStorage.setItem(site + key, json);
      unstored.delete(key);
    });
  },
  remove(/** @type {string} */ key) {
    unstored.delete(key);
    attempt(() => localStorage.removeItem(site + key));
  },
  keys(/** @type {string} */ prefix) {
    const stored = (attempt(() => Object.keys(localStorage)) ?? [])
      .filter((key) => key.startsWith(site))
      .map((key) => key.slice(site.length));
    const all = new Set([...unstored.keys(), ...stored]);
    return [...all].filter((key) => key.startsWith(prefix)).sort();
  },
};
