// The page's end of the worker: what the network is to the server edition.

import { Signal } from "../js/page.js";
import { isApple } from "./browsers.js";
import { build, name, notes, root } from "./site.js";

/** @import { Answer } from "./worker/main.js" */

/** @type {Signal<{ error: Error, keepsHappening: boolean }>} A worker that had started has gone. */
export const lost = new Signal();

/** Workers in a row that may die in mid-request. */
const MOST_DEATHS = 3;

/** @type {Worker | undefined} */
let worker;
/** @type {Set<(error: Error) => void>} */
const unanswered = new Set();
let pending = 0;
let deaths = 0;
let isUp = false;
let stopped = false;
/** Requests wait here while Python is not up. @type {Set<() => void>} */
const held = new Set();

/** @param {object} message @returns {Promise<any>} */
function ask(message) {
  const { port1, port2 } = new MessageChannel();
  const asked = worker;
  asked?.postMessage(message, [port2]);
  return new Promise((resolve, reject) => {
    unanswered.add(reject);
    port1.onmessage = ({ data: { value, error } }) => {
      port1.close();
      if (error) return lose(asked, new DOMException(error.message, error.name));
      unanswered.delete(reject);
      resolve(value);
    };
  });
}

/** Once this tab has given Python up, it never settles. */
export async function start() {
  try {
    await startWorker();
  } catch (error) {
    if (/** @type {Error} */ (error).name !== "WorkerEndedError") throw error;
    await startWorker();
  }
  isUp = true;
  for (const release of held) release();
  held.clear();
}

async function startWorker() {
  if (stopped) return new Promise(() => {});
  const started = new Worker(new URL("worker/main.js", import.meta.url), { type: "module" });
  worker = started;
  started.onerror = (event) => lose(started, new Error(event.message ?? "The worker did not load"));
  // No event tells of a worker that the system has ended, but its lock comes free.
  const hold = `${name} worker ${crypto.randomUUID()}`;
  await ask({ hold });
  const ended = new DOMException("The browser has ended the worker", "WorkerEndedError");
  navigator.locks.request(hold, () => lose(started, ended));
  const cookie = notes.get("cookie") ?? "";
  await ask({ start: { root: root.href, name, runtime: build.runtime, cookie, isApple } });
}

/** @param {Worker | undefined} gone @param {Error} error */
function lose(gone, error) {
  if (!gone || gone !== worker) return;
  const wasUp = isUp;
  if (wasUp && unanswered.size) deaths++;
  for (const reject of unanswered) reject(error);
  end();
  if (wasUp) lost.tell({ error, keepsHappening: deaths >= MOST_DEATHS });
}

/** Ending it in mid-write is as safe as a crash. What is unanswered stays in the outbox. */
function end() {
  worker?.terminate();
  worker = undefined;
  isUp = false;
  unanswered.clear();
}

export function stop() {
  stopped = true;
  end();
}

export const isBusy = () => pending > 0;

/** @param {object} message @param {AbortSignal | null} [signal] @returns {Promise<Answer>} */
async function askWhenUp(message, signal) {
  while (!isUp && !signal?.aborted) {
    await new Promise((resolve) => {
      held.add(() => resolve(null));
      signal?.addEventListener("abort", resolve);
    });
  }
  signal?.throwIfAborted();
  return ask(message);
}

/**
 * Like `fetch`, for the app's addresses.
 * @param {string | URL} url @param {RequestInit} [init]
 */
export async function request(url, { method = "GET", headers, body, signal } = {}) {
  const encoded = new Request(new URL(url, root), { method, headers, body });
  pending++;
  try {
    const languages = [notes.get("language"), ...navigator.languages].filter(Boolean);
    const message = {
      method: encoded.method,
      url: encoded.url,
      headers: [...encoded.headers, ["Accept-Language", languages.join()]],
      body: new Uint8Array(await encoded.arrayBuffer()),
    };
    const answer = await askWhenUp(message, signal).catch((error) => {
      // Any other may have landed. It fails as on a network, and the outbox sends its own again.
      if (encoded.method !== "GET" && error.name !== "NotBegunError") throw error;
      return askWhenUp(message, signal);
    });
    deaths = 0;
    if (answer.cookie !== notes.get("cookie")) notes.set("cookie", answer.cookie);
    signal?.throwIfAborted();
    const reply = new Response(answer.status === 204 ? null : answer.body, answer);
    return Object.defineProperties(reply, {
      url: { value: answer.url },
      redirected: { value: answer.url !== encoded.url },
    });
  } finally {
    pending--;
  }
}
