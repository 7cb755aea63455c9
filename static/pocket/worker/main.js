// The worker: Python, the app and its database. The page sends "hold", "start", and then requests.

import { openDisk } from "./disk.js";
import { withFlushAndFailure, withoutWasmGc } from "./emscripten.js";
import { isFull } from "./slots.js";

/** @import { Disk } from "./disk.js" */

/**
 * @typedef {object} Start
 * @property {string} root The site's address.
 * @property {string} name Of this site's storage and locks.
 * @property {{pyodide: string, stdlib: string, packs: string[]}} runtime Addresses under the root.
 * @property {string} cookie
 * @property {boolean} isApple A worker cannot tell an iPad by itself.
 *
 * @typedef {{method: string, url: string, headers: [string, string][], body: Uint8Array}} Asked
 * @typedef {object} Answer
 * @property {number} status
 * @property {string} url After any redirects.
 * @property {[string, string][]} headers
 * @property {Uint8Array<ArrayBuffer>} body
 * @property {string} cookie
 */

/** @type {Disk} */
let disk;
/** An `assistant.pocket.bridge.Bridge`. @type {any} */
let bridge;

/** @param {Start} settings */
async function start({ root, name, runtime, cookie, isApple }) {
  if (isApple) withoutWasmGc();
  const folder = `/${name}`;
  const opened = lock(`${name} database`).then(() => openDisk(folder));
  const packs = Promise.all(runtime.packs.map((pack) => readPack(root + pack)));
  const [python] = await Promise.all([startPython(root, runtime), packs, opened.catch(() => {})]);
  for (const pack of await packs) unpack(python.FS, pack);
  try {
    disk = await opened;
    python.FS.mkdir(folder);
    await disk.mount(python.FS);
  } catch (cause) {
    throw new DOMException(String(cause), "StorageError");
  }
  // What a start creates lives as long as the app, so the collector need never look at it.
  python.runPython("import gc, sys; gc.disable(); sys.path[:0] = ['/app', '/libraries']");
  bridge = python.pyimport("assistant.pocket.bridge").Bridge(folder, root, cookie);
  python.runPython("gc.freeze(); gc.enable()");
  // On a full disk the games must still open, so that they can be backed up.
  await disk.settle(true).catch(console.warn);
}

/** Held until the worker ends. @param {string} name @returns {Promise<void>} */
function lock(name) {
  return new Promise((held) => navigator.locks.request(name, () => new Promise(() => held())));
}

/** @param {string} root @param {Start["runtime"]} runtime */
async function startPython(root, runtime) {
  const indexURL = root + runtime.pyodide;
  const [loader, emscripten] = await Promise.all([
    import(`${indexURL}pyodide.js`),
    import(`${indexURL}pyodide.asm.js`),
  ]);
  return loader.loadPyodide({
    indexURL,
    stdLibURL: root + runtime.stdlib,
    createPyodideModule: withFlushAndFailure(emscripten.default),
  });
}

/** @param {string} url */
async function readPack(url) {
  const reply = await fetch(url);
  if (!reply.ok) throw new Error(`${url}: ${reply.status}`);
  return new Uint8Array(await reply.arrayBuffer());
}

/**
 * A pack is a line of JSON that gives each file's path and size, and then their contents.
 * @param {any} FS @param {Uint8Array} pack
 */
function unpack(FS, pack) {
  let at = pack.indexOf(10) + 1;
  let made = "";
  for (const [path, size] of JSON.parse(new TextDecoder().decode(pack.subarray(0, at)))) {
    const folder = path.slice(0, path.lastIndexOf("/"));
    if (folder !== made) FS.mkdirTree(folder);
    made = folder;
    FS.writeFile(path, pack.subarray(at, at + size), { canOwn: true });
    at += size;
  }
}

/** @param {Asked} asked @returns {Promise<Answer>} */
async function answer({ method, url, headers, body }) {
  try {
    disk.check();
  } catch (cause) {
    throw new DOMException(String(cause), "NotBegunError");
  }
  const answered = copyOut(bridge.answer(method, url, JSON.stringify(headers), body));
  try {
    await disk.settle(method === "POST");
    return answered;
  } catch (error) {
    if (!isFull(error)) throw error;
    return copyOut(bridge.no_room(JSON.stringify(headers)));
  }
}

/** @param {any} proxy Of a Python pair: JSON, and the body. @returns {Answer} */
function copyOut(proxy) {
  const [head, body] = proxy.toJs();
  proxy.destroy();
  return { ...JSON.parse(head), body };
}

/** @param {any} message */
function obey(message) {
  if (message.hold) return lock(message.hold);
  return message.start ? start(message.start) : answer(message);
}

/** One at a time and in order, so that a reply never shows what has yet to be stored. */
let queue = Promise.resolve();

addEventListener("message", ({ data, ports: [port] }) => {
  queue = queue.then(async () => {
    try {
      port.postMessage({ value: await obey(data) });
    } catch (error) {
      const { name = "Error", message = String(error) } = /** @type {Error} */ (error);
      port.postMessage({ error: { name, message } });
    }
  });
});
