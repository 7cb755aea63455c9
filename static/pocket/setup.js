// What has to be there before Python can start: a fit browser, the service worker and a build.

import { crashesOnWorkers } from "./browsers.js";
import { download, published, switchTo } from "./download.js";
import { root } from "./site.js";
import { progress, say } from "./status.js";

const RETRY_AFTER = 3000;

/** Why this browser will not do, as the name of a screen in templates/pocket/status.html. */
export function obstacle() {
  if (!isSecureContext) return "insecure";
  const needed = ["WebAssembly", "Worker", "DecompressionStream"];
  const hasAll = needed.every((feature) => feature in globalThis) && navigator.locks;
  if (!hasAll || crashesOnWorkers) return "cannot-run";
  try {
    // With site data blocked, some of these are missing and others throw.
    return navigator.serviceWorker && caches && indexedDB && localStorage ? null : "cannot-keep";
  } catch {
    return "cannot-keep";
  }
}

export async function enterServiceWorker() {
  const { serviceWorker } = navigator;
  if (serviceWorker.controller) return;
  const entered = new Promise((resolve) => {
    serviceWorker.addEventListener("controllerchange", resolve);
  });
  await untilDone(() => serviceWorker.register(new URL("sw.js", root)));
  (await serviceWorker.ready).active?.postMessage("let me in");
  await entered;
}

export function downloadFirstBuild() {
  return untilDone(async () => {
    const listing = await published();
    await download(listing, progress);
    await switchTo(listing.id);
  });
}

/** Wait out a lost connection or a full disk. @param {() => Promise<unknown>} step */
async function untilDone(step) {
  for (;;) {
    try {
      return await step();
    } catch (error) {
      const { name } = /** @type {Error} */ (error);
      if (name === "SecurityError") throw error;
      say(name === "QuotaExceededError" ? "no-room" : "interrupted");
      await new Promise((resolve) => setTimeout(resolve, RETRY_AFTER));
    }
  }
}
