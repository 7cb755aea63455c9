// Bringing a build into the cache, and making it the one that opens.
//
// Every file has its contents' hash in its address, so two builds can share the cache. The one
// exception is the root, which holds a copy of a build's shell: replacing it is the whole switch.

import { name, root } from "./site.js";

/**
 * @typedef {object} File
 * @property {string} path
 * @property {string} type
 * @property {string} [integrity] Of the whole file. Builds before 2.0 give none.
 * @property {{path: string, size: number, integrity: string}[]} parts Its gzip stream, cut up.
 *
 * @typedef {{id: string, shell: string, files: File[]}} Listing
 */

const AT_ONCE = 4;
/** A part that takes longer than this has met a dead connection. It allows 35 kbit/s. */
const PART_TIMEOUT = 240_000;

const at = (/** @type {string} */ path) => root + path;
const listingOf = (/** @type {string} */ id) => at(`builds/${id}.json`);

/** The id of the build that opens, if there is one. */
export async function installed() {
  const shell = await caches.match(root, { cacheName: name });
  return shell?.headers.get("X-Build");
}

/** What the site offers now. @returns {Promise<Listing>} */
export async function published() {
  // The query gets past a host's own caches.
  const reply = await fetch(at(`build.json?${Date.now()}`), { cache: "no-store" });
  if (!reply.ok) throw new Error(`build.json: ${reply.status}`);
  return reply.json();
}

/**
 * Fetch what the cache lacks, or holds damaged, and say whether there was any. Each part is
 * checked and kept as it comes, so a second try resumes.
 * @param {Listing} listing @param {(fraction: number) => void} [progress]
 */
export async function download(listing, progress = () => {}) {
  const cache = await caches.open(name);
  const held = new Set((await cache.keys()).map((request) => request.url));
  const missing = [];
  for (const file of listing.files) {
    if (!held.has(at(file.path)) || !(await isSound(cache, file))) missing.push(file);
  }
  const parts = new Map(missing.flatMap((file) => file.parts).map((part) => [part.path, part]));
  const wanted = [...parts.values()].filter((part) => !held.has(at(part.path)));

  const total = sizeOf(listing.files.flatMap((file) => file.parts));
  let done = total - sizeOf(wanted);
  progress(done / total);
  async function fetchParts() {
    for (let part = wanted.shift(); part; part = wanted.shift()) {
      const signal = AbortSignal.timeout(PART_TIMEOUT);
      const reply = await fetch(at(part.path), {
        cache: "no-store",
        integrity: part.integrity,
        signal,
      });
      await cache.put(at(part.path), new Response(await reply.arrayBuffer()));
      done += part.size;
      progress(done / total);
    }
  }
  for (const outcome of await Promise.allSettled(Array.from({ length: AT_ONCE }, fetchParts))) {
    if (outcome.status === "rejected") throw outcome.reason;
  }

  for (const file of missing) await assemble(cache, file);
  await cache.put(listingOf(listing.id), new Response(JSON.stringify(listing)));
  await Promise.all([...parts.keys()].map((path) => cache.delete(at(path))));
  return missing.length > 0;
}

/** @param {Cache} cache @param {File} file */
async function isSound(cache, { path, integrity }) {
  try {
    const content = await (await stored(cache, at(path))).arrayBuffer();
    const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", content));
    return !integrity || integrity === `sha256-${btoa(String.fromCharCode(...digest))}`;
  } catch {
    return false;
  }
}

/** @param {File["parts"]} parts */
const sizeOf = (parts) => parts.reduce((sum, part) => sum + part.size, 0);

/** Inflated once, here, so that no start pays for it. @param {Cache} cache @param {File} file */
async function assemble(cache, file) {
  const plain = await inflate(cache, file).catch(async (error) => {
    // A part has been damaged since it was checked, so the next try must fetch them again.
    await Promise.all(file.parts.map((part) => cache.delete(at(part.path))));
    throw error;
  });
  await cache.put(at(file.path), new Response(plain, { headers: { "Content-Type": file.type } }));
}

/** @param {Cache} cache @param {File} file */
async function inflate(cache, file) {
  const parts = file.parts.map(async (part) => (await stored(cache, at(part.path))).arrayBuffer());
  const packed = new Blob(await Promise.all(parts)).stream();
  return new Response(packed.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

/** From now on, this downloaded build is the one that opens. @param {string} id */
export async function switchTo(id) {
  const cache = await caches.open(name);
  /** @type {Listing} */
  const listing = await (await stored(cache, listingOf(id))).json();
  const shell = await (await stored(cache, at(listing.shell))).text();
  const headers = { "Content-Type": "text/html; charset=utf-8", "X-Build": id };
  await cache.put(root, new Response(shell, { headers }));
}

/** Drop every build but these and the one that opens. @param {string[]} ids */
export async function keepOnly(ids) {
  const cache = await caches.open(name);
  const kept = new Set([root.href]);
  for (const id of [...ids, (await installed()) ?? ""]) {
    kept.add(listingOf(id));
    /** @type {Listing} */
    const { files } = await (await stored(cache, listingOf(id))).json();
    for (const file of files) kept.add(at(file.path));
  }
  for (const request of await cache.keys()) {
    if (!kept.has(request.url)) await cache.delete(request);
  }
}

/** @param {Cache} cache @param {string} url */
async function stored(cache, url) {
  const reply = await cache.match(url);
  if (!reply) throw new Error(`Not in the cache: ${url}`);
  return reply;
}
