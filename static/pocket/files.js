// What a browser fetches by itself, outside htmx: downloads, the language link and drawn pictures.

import { request } from "./python.js";
import { keep } from "./screens.js";
import { addressOf, root } from "./site.js";
import { open } from "./status.js";

/** Long enough for the browser to have read the file. */
const DOWNLOAD_LASTS = 60_000;

export function catchPlainLinks() {
  // On the window, so that the app's own listeners come first.
  addEventListener("click", (event) => {
    const link = /** @type {Element} */ (event.target).closest("a");
    if (!link?.matches('[hx-boost="false"], [download]') || event.defaultPrevented) return;
    if (link.target || !link.href.startsWith(root.href)) return;
    event.preventDefault();
    follow(link);
  });
  navigator.serviceWorker.onmessage = async ({ data: url, ports: [port] }) => {
    port.postMessage(await (await request(url)).blob());
  };
}

/** @param {HTMLAnchorElement} link */
async function follow(link) {
  const reply = await request(link.href);
  const attached = reply.headers.get("Content-Disposition")?.match(/filename="(.+)"/)?.[1];
  if (reply.ok && (attached || link.hasAttribute("download"))) {
    const name = link.download || attached || link.pathname.split("/").pop() || "";
    const type = reply.headers.get("Content-Type")?.split(";")[0];
    const left = await handOver(new File([await reply.blob()], name, { type }));
    if (left && link.pathname.endsWith("/backup.json")) {
      await request("pocket/backup/made", { method: "POST" });
      document.getElementById("backup-offer")?.remove();
    }
  } else {
    // A whole page, as after a change of language. The shell paints it when it loads.
    const { pathname, search } = new URL(reply.url);
    keep(await reply.text());
    location.replace(addressOf(pathname + search));
  }
}

/**
 * Through the share sheet if it will take the file: a home-screen app on an iPhone has no way back
 * from a download's preview. Returns false if the player thinks better of it.
 * @param {File} file
 */
async function handOver(file) {
  if (navigator.canShare?.({ files: [file] })) {
    // The sheet opens only just after a tap, and making the file may have taken longer.
    if (navigator.userActivation?.isActive === false && !(await tapAgain())) return false;
    try {
      await navigator.share({ files: [file] });
      return true;
    } catch (error) {
      // Any other error is a refusal: Chrome does not share JSON.
      if (/** @type {Error} */ (error).name === "AbortError") return false;
    }
  }
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_LASTS);
  return true;
}

/** @returns {Promise<boolean>} */
function tapAgain() {
  const dialog = open("file");
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "share");
    });
  });
}
