// Every request leaves the page here, and only a reply of ours comes back in.
import { $, onHtmx, parse, Signal, textOf, words } from "./page.js";

/** Milliseconds after which a request is reported as unanswered. It may still finish. */
export const SLOW = 1500;

/** How requests travel, and how the app's paths show in the address bar. */
export const transport = {
  /** @type {(url: string, init: RequestInit) => Promise<Response>} */
  fetch: (url, init) => fetch(url, init),
  addressOf: (/** @type {string} */ path) => path,
  pathHere: () => location.pathname + location.search,
  /** Whether there is no connection to lose, so that silence is no sign of trouble. */
  patient: false,
};

export const useTransport = (/** @type {Partial<typeof transport>} */ other) =>
  Object.assign(transport, other);

/** Why nothing is getting through, in the player's words. Empty while all is well. */
export let trouble = "";
/** @type {Signal<void>} */
export const troubleChanged = new Signal();
/** Whether the server has been updated since this page was loaded. */
export let outdated = false;

function report(/** @type {string} */ cause) {
  if (cause === trouble) return;
  trouble = cause;
  troubleChanged.tell();
}

/** As `fetch`. A request with `timeout: 0` is meant to be long. */
export async function send(
  /** @type {string} */ url,
  /** @type {RequestInit & { timeout?: number }} */ init = {},
) {
  const unanswered = () => transport.patient || report(words("offline"));
  const slow = init.timeout === 0 ? 0 : setTimeout(unanswered, SLOW);
  try {
    const reply = await transport.fetch(url, init);
    const build = reply.headers.get("X-Sobremesa");
    if (!build) throw new Error("A proxy or a Wi-Fi sign-in page has answered.");
    outdated = build !== document.body.dataset.build;
    const failed = reply.status === 429 || reply.status >= 500;
    report(failed ? await causeOf(reply) : "");
    return reply;
  } catch (error) {
    // We abort a request ourselves when a newer one takes its place.
    if (!init.signal?.aborted || init.signal.reason === "timeout") unanswered();
    throw error;
  } finally {
    clearTimeout(slow);
  }
}

async function causeOf(/** @type {Response} */ reply) {
  const page = parse(await reply.clone().text());
  return `${textOf($("h1", page))}. ${textOf($("#cause", page))}`;
}

onHtmx("config:request", ({ ctx }) => {
  ctx.fetch = send;
  if (transport.patient) ctx.request.timeout = 0;
});
