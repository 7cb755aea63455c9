// The service worker, which the build puts at the site's root. It only serves what download.js has
// cached. It knows of no build, so the browser may replace it at any time, even in mid-game.

const worker = /** @type {any} */ (globalThis);
const root = new URL(worker.registration.scope);
const cacheName = `sobremesa-${encodeURIComponent(root.pathname)}`;

worker.addEventListener("install", () => worker.skipWaiting());
// A first visit, or a forced reload, starts outside the service worker and asks to be let in.
worker.addEventListener("message", (/** @type {any} */ event) => {
  event.waitUntil(worker.clients.claim());
});
worker.addEventListener("fetch", (/** @type {any} */ event) => {
  const { method, url, cache } = event.request;
  // The downloads themselves ask for "no-store", and go straight to the network.
  if (method === "GET" && url.startsWith(root.href) && cache !== "no-store") {
    event.respondWith(respond(event.request));
  }
});

/** @param {Request} request */
async function respond(request) {
  const url = new URL(request.url);
  const path = url.pathname.slice(root.pathname.length);
  const opensApp = request.mode === "navigate" && ["", "index.html"].includes(path);
  const cached = await caches.match(opensApp ? root : root + path, { cacheName });
  if (cached) return cached;
  // The page gets a picture that the app draws from Python. The host must not see its address.
  if (request.destination === "image" && path.startsWith("t/")) {
    return new Response(null, { status: 204 });
  }
  // One of the app's links, opened in a new tab. Other sites may live under the same root.
  if (request.mode === "navigate" && !opensApp) {
    const reply = await fetch(request).catch(() => null);
    if (reply && reply.status !== 404) return reply;
    return Response.redirect(`${root}?at=/${encodeURIComponent(path + url.search)}`);
  }
  return fetch(request);
}
