// Handing a file to the player: the share sheet, a download, or a page with a way back.
import { $, isInstalled, on, Signal, the, words } from "./page.js";
import { arrived } from "./screen.js";
import { send, transport } from "./transport.js";

/**
 * Only the share sheet tells whether a file has left. A download can be denied without a word.
 * @type {Signal<{ name: string, isCertain: boolean }>}
 */
export const handedOver = new Signal();

/** @type {File | undefined} Made ahead, because Safari opens its share sheet only from a tap. */
let picture;

// An iPhone's home-screen app shows a download as a preview that has no way back.
const cannotDownload = () => "standalone" in navigator && isInstalled();

/** Whether it has gone. Null if the share sheet has not opened. */
async function share(/** @type {ShareData} */ what) {
  if (!navigator.canShare?.(what)) return null;
  try {
    await navigator.share(what);
    return true;
  } catch (error) {
    return error instanceof DOMException && error.name === "AbortError" ? false : null;
  }
}

/** Android shares no JSON. It shares plain text, and an import goes by a file's content. */
function shareable(/** @type {File} */ file) {
  const asText = file.name.endsWith(".json") && navigator.maxTouchPoints > 0;
  const name = file.name.replace(/json$/, "txt");
  return { files: [asText ? new File([file], name, { type: "text/plain" }) : file] };
}

export async function handOver(/** @type {File} */ file) {
  let shared = await share(shareable(file));
  if (shared === false) return;
  if (!shared && cannotDownload()) shared = await show(file);
  else if (!shared) make("a", { href: URL.createObjectURL(file), download: file.name }).click();
  handedOver.tell({ name: file.name, isCertain: !!shared });
}

/** @type {<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, with_: object) => HTMLElementTagNameMap[Tag]} */
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

/** A picture to press and hold, or text to copy. Once it is closed: whether it was shared. */
async function show(/** @type {File} */ file) {
  const dialog = make("dialog", { className: "file card", ariaLabel: file.name });
  const content = file.type.startsWith("image/")
    ? make("img", { className: "picture", src: URL.createObjectURL(file), alt: file.name })
    : make("textarea", { readOnly: true, value: await file.text(), ariaLabel: file.name });
  content.dataset.select = "";
  dialog.append(make("b", { textContent: file.name }), content);
  if (navigator.canShare?.(shareable(file))) {
    const onclick = async () => (await share(shareable(file))) && dialog.close("shared");
    dialog.append(make("button", { className: "button", textContent: words("share"), onclick }));
  }
  const onclick = () => dialog.close();
  dialog.append(make("button", { className: "main", textContent: words("back"), onclick }));
  document.body.append(dialog);
  dialog.showModal();
  await new Promise((closed) => dialog.addEventListener("close", closed));
  dialog.remove();
  return dialog.returnValue === "shared";
}

/** It draws the result's SVG as a PNG, which every chat takes. */
async function prepare() {
  const link = /** @type {HTMLAnchorElement | null} */ ($("#share-picture"));
  if (!link) return;
  picture = undefined;
  const shown = /** @type {HTMLImageElement} */ (the("#picture"));
  const svg = await send(link.getAttribute("href") ?? "").catch(() => null);
  if (!svg?.ok) return;
  shown.src = URL.createObjectURL(await svg.blob());
  // WebKit gives an SVG that is on the page the size at which it is shown, so this one is not.
  const image = make("img", { src: shown.src });
  await image.decode();
  const canvas = make("canvas", { width: image.naturalWidth, height: image.naturalHeight });
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  const png = await new Promise((resolve) => canvas.toBlob(resolve));
  picture = new File([png], link.download.replace(".svg", ".png"), { type: "image/png" });
  shown.dataset.ready = "";
}

arrived.listen(prepare);

on("click", "#share-picture", (_, event) => {
  if (!picture) return;
  event.preventDefault();
  handOver(picture);
});

on("click", "#share-text", async (link, event) => {
  event.preventDefault();
  const text = /** @type {HTMLImageElement} */ (the("#picture")).alt;
  if ((await share({ text })) !== null) return;
  handOver(new File([text], link.download, { type: "text/plain" }));
});

on("click", "[data-file]", async (link, event) => {
  // A browser downloads a server's file best by itself, with its own progress.
  if (!cannotDownload() && !transport.patient) return;
  event.preventDefault();
  const reply = await send(link.getAttribute("href"), { timeout: 0 }).catch(() => null);
  const name = reply?.headers.get("Content-Disposition")?.match(/filename="(.*)"/)?.[1];
  if (!reply || !name) return;
  const content = await reply.blob();
  handOver(new File([content], name, { type: content.type.split(";")[0] }));
});
