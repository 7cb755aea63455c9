// The only places that reach into Pyodide: the guard against wasm-gc, the loading with its flush,
// and the mount. They lean on how it is built, so its version is pinned. In tests/pocket/browser,
// test_phones.py holds the guard, test_failed_starts.py the loading, and test_storage.py the rest.

import { isFull } from "./slots.js";

/** @import { Slot, Slots } from "./slots.js" */

const EIO = 29;
const ENOSPC = 51;

/** What Pyodide's two small wasm-gc modules export. */
const USES_GC = /trampoline_call|JsvError_Check/;

/**
 * Since iOS 18.3.1, wasm-gc can hang or crash the tab (WebKit bug 293113), and this Pyodide no
 * longer avoids it there. It still has a path for browsers that cannot compile those modules, so
 * this one is made to refuse them. Call it before Pyodide is imported.
 */
export function withoutWasmGc() {
  /** @param {any} bytes */
  function checked(bytes) {
    if (USES_GC.test(new TextDecoder().decode(bytes))) throw new WebAssembly.CompileError();
    return bytes;
  }
  const { compile, Module } = WebAssembly;
  WebAssembly.compile = async (bytes) => compile(checked(bytes));
  WebAssembly.Module = new Proxy(Module, { construct: (_, [bytes]) => new Module(checked(bytes)) });
}

/**
 * Pyodide only logs a failure to load its wasm, and then waits for ever. This reports it.
 *
 * SQLite commits with fdatasync, which Emscripten answers with "done" and nothing else. Nothing
 * would reach the disk before the system chose to write it. This sends it to fsync instead.
 * @param {(settings: any) => unknown} createModule
 */
export function withFlushAndFailure(createModule) {
  return (/** @type {any} */ settings) =>
    new Promise((resolve, reject) => {
      const { instantiateStreaming } = WebAssembly;
      WebAssembly.instantiateStreaming = (...all) => {
        const loading = instantiateStreaming(...all);
        loading.catch(reject);
        return loading;
      };
      /** @param {any} imports @param {unknown} done */
      function instantiateWasm(imports, done) {
        const fsync = imports.wasi_snapshot_preview1.fd_sync;
        // A system call gives an error as a negative number, and WASI as a positive one.
        imports.env.__syscall_fdatasync = (/** @type {number} */ file) => -(fsync(file) ?? 0);
        return settings.instantiateWasm(imports, done);
      }
      Promise.resolve(createModule({ ...settings, instantiateWasm })).then(resolve, reject);
    });
}

/**
 * Keep the files under `folder` in slots. Folders stay in Emscripten's memory file system, and so
 * does SQLite's -shm file, which has to be mapped and is rebuilt at each start.
 * @param {any} FS @param {string} folder @param {Slots} slots
 */
export function mountSlots(FS, folder, slots) {
  const root = FS.lookupPath(folder).node;
  const inMemory = root.node_ops;
  const pathOf = (/** @type {any} */ parent, /** @type {string} */ name) =>
    `${FS.getPath(parent)}/${name}`.slice(folder.length);

  /** @template T @param {() => T} work */
  function io(work) {
    try {
      return work();
    } catch (error) {
      throw new FS.ErrnoError(isFull(error) ? ENOSPC : EIO);
    }
  }

  /** @param {any} node @param {Slot} slot */
  function attach(node, slot) {
    const { getattr, setattr } = node.node_ops;
    node.slot = slot;
    node.node_ops = {
      getattr: () => ({ ...getattr(node), size: io(() => slot.size) }),
      setattr(/** @type {any} */ _, /** @type {any} */ { size, ...others }) {
        setattr(node, others);
        if (size !== undefined) io(() => slot.resize(size));
      },
    };
    /** @type {Record<string, (...parameters: any[]) => number>} */
    const operations = {
      llseek: (stream, offset, whence) => offset + [0, stream.position, slot.size][whence],
      read: (_, heap, from, length, at) =>
        io(() => slot.read(heap.subarray(from, from + length), at)),
      write: (_, heap, from, length, at) =>
        io(() => slot.write(heap.subarray(from, from + length), at)),
      fsync() {
        io(() => slot.flush());
        return 0;
      },
    };
    node.stream_ops = operations;
  }

  /** @type {Record<string, (...parameters: any[]) => unknown>} */
  const folderOperations = {
    ...inMemory,
    mknod(parent, name, mode, device) {
      const path = pathOf(parent, name);
      const lasts = FS.isFile(mode) && !name.endsWith("-shm");
      const slot =
        lasts && io(() => slots.files.find((s) => s.path === path) ?? slots.create(path));
      const node = inMemory.mknod(parent, name, mode, device);
      if (slot) attach(node, slot);
      if (FS.isDir(mode)) node.node_ops = folderOperations;
      return node;
    },
    rename(node, parent, name) {
      if (node.slot) io(() => slots.rename(node.slot, pathOf(parent, name)));
      inMemory.rename(node, parent, name);
    },
    unlink(parent, name) {
      const { slot } = FS.lookupNode(parent, name);
      if (slot) io(() => slots.release(slot));
      inMemory.unlink(parent, name);
    },
  };

  root.node_ops = folderOperations;
  for (const { path } of slots.files) {
    FS.mkdirTree(folder + path.slice(0, path.lastIndexOf("/")));
    FS.create(folder + path, 0o600);
  }
}
