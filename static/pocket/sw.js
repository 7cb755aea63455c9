// The service worker, which the build puts at the site's root. It serves what download.js has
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
  const { method, mode, url, cache } = event.request;
  // A table's pictures and moves are for Python. The host must not see their addresses.
  if (mode !== "navigate" && url.startsWith(`${root}t/`)) {
    return event.respondWith(new Response(null, { status: 204 }));
  }
  // The downloads themselves ask for "no-store", and go straight to the network.
  if (method === "GET" && url.startsWith(root.href) && cache !== "no-store") {
    event.respondWith(respond(event.request));
  }
});

/** @param {Request} request */
async function respond(request) {
  const url = new URL(request.url);
  const path = url.pathname.slice(root.pathname.length);
  const isPage = request.mode === "navigate";
  if (isPage && ["", "index.html"].includes(path)) return shell(request);
  const cached = await caches.match(root + path, { cacheName }).catch(() => null);
  if (cached || !isPage) return cached ?? fetch(request);
  // One of the app's links, opened in a new tab. Other sites may live under the same root.
  const reply = await fetch(request).catch(() => null);
  if (reply && reply.status !== 404) return reply;
  return Response.redirect(`${root}?at=/${encodeURIComponent(path + url.search)}`);
}

/**
 * A page whose own scripts are broken asks for `?mend`. It gets the site's page and scripts, and
 * those download the rest. The games are not in this cache.
 * @param {Request} request
 */
async function shell(request) {
  const cache = await caches.open(cacheName).catch(() => null);
  if (!cache) return fetch(request);
  const cached = await whole(await cache.match(root));
  if (cached && !new URL(request.url).searchParams.has("mend")) return cached;

  const fresh = await fetch(request).catch(() => Response.error());
  if (!fresh.ok) return cached ?? (await spareShell(cache)) ?? fresh;
  for (const { url } of await cache.keys()) {
    if (url === root.href || url.startsWith(`${root}static/`)) await cache.delete(url);
  }
  return fresh;
}

/** @param {Response | undefined} page */
async function whole(page) {
  const text = await page
    ?.clone()
    .text()
    .catch(() => "");
  return text?.includes("</html>") ? page : undefined;
}

/** The copy that a build keeps of its shell, put back as download.js would. @param {Cache} cache */
async function spareShell(cache) {
  const address = (await cache.keys()).findLast(({ url }) => /\/builds\/\w+\.json$/.test(url));
  const listing = address && (await cache.match(address));
  if (!listing) return;
  const { id, shell } = await listing.json();
  const page = await whole(await cache.match(root + shell));
  if (!page) return;
  const headers = { "Content-Type": "text/html; charset=utf-8", "X-Build": id };
  await cache.put(root, new Response(await page.text(), { headers }));
  return cache.match(root);
}
