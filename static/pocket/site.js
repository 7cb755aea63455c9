// What this page knows of its site and its build.

/** The shell is the site's only page, so its folder is the root. */
export const root = new URL(".", location.href);

/** Several sites can share an origin, and each has its own storage and locks. */
export const name = `sobremesa-${encodeURIComponent(root.pathname)}`;

/**
 * @type {{
 *   id: string,
 *   runtime: {pyodide: string, stdlib: string, packs: string[]},
 *   early: Record<string, string>,
 * }}
 */
export const build = JSON.parse(document.getElementById("build")?.textContent ?? "");

/** Put the site's path into what the build has drawn. See assistant/pocket/prebuilt.py. */
export const rooted = (/** @type {string} */ drawn) =>
  drawn.replaceAll("/POCKET-ROOT/", root.pathname);

/** Small things that are nice to have back after a restart. No game is among them. */
export const notes = {
  /** @param {string} key */
  get(key) {
    try {
      return JSON.parse(localStorage.getItem(`${name} ${key}`) ?? "null");
    } catch {
      return null;
    }
  },
  /** @param {string} key @param {unknown} value */
  set(key, value) {
    try {
      localStorage.setItem(`${name} ${key}`, JSON.stringify(value));
    } catch (error) {
      console.warn(error);
    }
  },
};

/** The one that the player has chosen, or else the first of the phone's that the build has. */
export function language() {
  const asked = [notes.get("language"), ...navigator.languages.map((tag) => tag.split("-")[0])];
  return asked.find((code) => code in build.early) ?? "en";
}

/** The browser's address for one of the app's paths. @param {string} path */
export function addressOf(path) {
  const within = path.slice(root.pathname.length - 1);
  return `${root.pathname}?at=${encodeURIComponent(within).replaceAll("%2F", "/")}`;
}

/** The app's path that the browser's address stands for. */
export function pathHere() {
  const within = new URLSearchParams(location.search).get("at") ?? "";
  const url = new URL(`./${within.replace(/^\/+/, "")}`, root);
  return url.href.startsWith(root.href) ? url.pathname + url.search : root.pathname;
}
