// Where the data folder lasts: in slots if the browser has them, or else in IndexedDB.

import { mountSlots } from "./emscripten.js";
import { Slots } from "./slots.js";

/**
 * @typedef {object} Disk
 * @property {(FS: any) => Promise<void>} mount
 * @property {() => void} check It fails if the browser has closed the files, as an iPhone does
 *   behind a locked screen. Only a new worker can open them again.
 * @property {(wrote: boolean) => Promise<void>} settle After each request, and before its reply.
 *   It fails if what was written has not been stored.
 */

/** @param {string} folder @returns {Promise<Disk>} */
export async function openDisk(folder) {
  const hasSlots = "createSyncAccessHandle" in (globalThis.FileSystemFileHandle?.prototype ?? {});
  // A browser that gains slots in an update must still find the games where it left them.
  return hasSlots && !(await isInIndexedDB(folder)) ? inSlots(folder) : inIndexedDB(folder);
}

/** @param {string} folder */
export async function isInIndexedDB(folder) {
  const databases = (await indexedDB.databases?.()) ?? [];
  return databases.some((database) => database.name === folder);
}

/** @param {string} folder @returns {Promise<Disk>} */
async function inSlots(folder) {
  const root = await navigator.storage.getDirectory();
  const slots = await Slots.open(await root.getDirectoryHandle(folder.slice(1), { create: true }));
  return {
    mount: async (FS) => mountSlots(FS, folder, slots),
    check: () => slots.check(),
    async settle() {
      slots.check();
      await slots.replenish();
    },
  };
}

/**
 * Emscripten's IDBFS keeps the files in memory, and stores the changed ones in one transaction.
 * Its `autoPersist` is no use: it stores a file when it is closed, and SQLite keeps them open.
 * @param {string} folder @returns {Disk}
 */
function inIndexedDB(folder) {
  /** @type {any} */
  let files;
  /** @param {boolean} load @returns {Promise<void>} */
  const sync = (load) =>
    new Promise((resolve, reject) => {
      files.syncfs(load, (/** @type {unknown} */ error) => (error ? reject(error) : resolve()));
    });
  return {
    mount(FS) {
      files = FS;
      FS.mount(FS.filesystems.IDBFS, {}, folder);
      return sync(true);
    },
    check() {},
    async settle(wrote) {
      if (wrote) await sync(false);
    },
  };
}
