// The page's end of the worker: what the network is to the server edition.

import { build, name, notes, root } from "./site.js";

/** @import { Answer } from "./worker/main.js" */

/** @type {Worker | undefined} */
let worker;
let pending = 0;
let stopped = false;
/** @type {(error: Error) => void} */
let died;
/** @type {(value: void) => void} */
let opened;
/** Requests wait here until Python has started. */
let open = new Promise((resolve) => {
  opened = resolve;
});

/** @param {object} message @returns {Promise<any>} */
function ask(message) {
  const { port1, port2 } = new MessageChannel();
  worker?.postMessage(message, [port2]);
  return new Promise((resolve, reject) => {
    port1.onmessage = ({ data: { value, error } }) => {
      port1.close();
      if (error) reject(new DOMException(error.message, error.name));
      else resolve(value);
    };
  });
}

/** @param {(error: Error) => void} onDeath For when Python stops for good, after it has started. */
export async function start(onDeath) {
  if (stopped) return open;
  const starting = new Worker(new URL("worker/main.js", import.meta.url), { type: "module" });
  worker = starting;
  await new Promise((resolve, reject) => {
    starting.onerror = (event) => reject(new Error(event.message ?? "The worker did not load"));
    const cookie = notes.get("cookie") ?? "";
    ask({ start: { root: root.href, name, runtime: build.runtime, cookie } }).then(resolve, reject);
  });
  died = onDeath;
  opened();
}

/** Ending it in mid-write is as safe as a crash. What is unanswered stays in the outbox. */
export function stop() {
  stopped = true;
  worker?.terminate();
  open = new Promise(() => {});
}

export const isBusy = () => pending > 0;

/**
 * Like `fetch`, for the app's addresses.
 * @param {string | URL} url @param {RequestInit} [init]
 */
export async function request(url, { method = "GET", headers, body, signal } = {}) {
  const encoded = new Request(new URL(url, root), { method, headers, body });
  pending++;
  try {
    const bytes = new Uint8Array(await encoded.arrayBuffer());
    await open;
    signal?.throwIfAborted();
    /** @type {Answer} */
    const answer = await ask({
      method: encoded.method,
      url: encoded.url,
      headers: [...encoded.headers, ["Accept-Language", navigator.languages.join()]],
      body: bytes,
    }).catch((error) => {
      died(error);
      throw error;
    });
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
