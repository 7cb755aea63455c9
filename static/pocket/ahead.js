// Fetching the screens for early.js. It runs by itself, while the other scripts are on their way.

import { build, language, notes, root, rooted } from "./site.js";

/** Milliseconds after which the download goes on without them. */
const GIVE_UP = 15_000;

/** Whether Python has never answered on this phone. */
export const isNewcomer = notes.get("cookie") === null;

/** By address. @type {Promise<Record<string, string>>} */
export const screens = isNewcomer ? fetchScreens().catch(() => ({})) : Promise.resolve({});

async function fetchScreens() {
  const signal = AbortSignal.timeout(GIVE_UP);
  const { body } = await fetch(root + build.early[language()], { signal });
  const json = await new Response(body?.pipeThrough(new DecompressionStream("gzip"))).text();
  return JSON.parse(rooted(json));
}
