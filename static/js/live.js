// Keeping up with the other phones, trying the outbox again, and keeping the screen awake.
import { navigating } from "./navigation.js";
import * as outbox from "./outbox.js";
import { facts, kept, onHtmx } from "./page.js";
import { arrived, visit } from "./screen.js";
import { send, trouble } from "./transport.js";

const EVERY = 1000;
const GIVE_UP = 6000;

let asking = false;
/** @type {Promise<WakeLockSentinel | undefined> | undefined} */
let lock;

async function poll() {
  if (outbox.sendable().length) return outbox.flush();
  if (asking || document.hidden || navigating()) return;
  const { url = "", version } = facts();
  asking = true;
  if (version) {
    const headers = { "X-Seen": version };
    await htmx.ajax("GET", url, { source: "#wire", cause: "live", asked: visit + url, headers });
  } else if (trouble) {
    const init = { cache: /** @type {const} */ ("no-store"), signal: AbortSignal.timeout(GIVE_UP) };
    await send(document.body.dataset.ping ?? "", init).catch(() => {});
  }
  asking = false;
}

onHtmx("config:request", ({ ctx }) => {
  if (ctx.cause === "live") ctx.request.timeout ??= GIVE_UP;
});
onHtmx("after:request", ({ ctx }, event) => {
  if (ctx.cause !== "live") return;
  const overtaken = ctx.asked !== visit + facts().url || navigating();
  if (overtaken || ![200, 404].includes(ctx.response.status)) event.preventDefault();
});

// Safari gives the lock only from a tap, and any system may take it back.
async function stayAwake() {
  const wanted = "awake" in facts() && !document.hidden;
  const ask = () => navigator.wakeLock?.request("screen").catch(() => undefined);
  lock = Promise.resolve(lock).then((held) => {
    if (wanted) return held && !held.released ? held : ask();
    held?.release();
  });
}

arrived.listen(async ({ cause }) => {
  stayAwake();
  if (cause !== "load") return;
  const fromRelease = ["out:", "held:", "cell:"].some((prefix) => kept.keys(prefix).length);
  if (fromRelease) await import("./released.js");
  outbox.flush();
});
outbox.answered.listen(({ drawn }) => drawn || setTimeout(poll));
document.addEventListener("click", stayAwake);
document.addEventListener("touchend", stayAwake);
document.addEventListener("visibilitychange", () => {
  stayAwake();
  poll();
});
for (const name of ["online", "offline", "pageshow"]) addEventListener(name, poll);
setInterval(poll, EVERY);
