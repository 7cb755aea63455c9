// Named files on top of the browser's private file system (OPFS).
//
// SQLite creates, renames and deletes files without ever yielding, but the browser can only do
// those things asynchronously. So a few browser files, the slots, are opened ahead of need. Each
// starts with a label that says which file it holds, and relabelling one is synchronous.

/** The label fills one disk sector, so it is written whole or not at all. */
const LABEL = 512;
/** Contents start on a page boundary. */
const START = 4096;
/** One request can need a log, a copy, and a journal for each. */
const SPARE = 6;

/**
 * @typedef {object} Handle A FileSystemSyncAccessHandle.
 * @property {(into: Uint8Array, options: {at: number}) => number} read
 * @property {(from: Uint8Array, options: {at: number}) => number} write
 * @property {(size: number) => void} truncate
 * @property {() => number} getSize
 * @property {() => void} flush
 * @property {() => void} close
 */

/** @param {AllowSharedBufferSource} bytes */
function readLabel(bytes) {
  const [order, path = ""] = new TextDecoder().decode(bytes).replaceAll("\0", "").split("\n");
  return { order: Number(order), path };
}

/**
 * The files as they lie, by path, without opening a slot.
 * @param {any} folder A FileSystemDirectoryHandle. @returns {Promise<Map<string, Blob>>}
 */
export async function filesIn(folder) {
  const found = [];
  for await (const slot of folder.values()) {
    /** @type {File} */
    const file = await slot.getFile();
    found.push({ ...readLabel(await file.slice(0, LABEL).arrayBuffer()), file });
  }
  found.sort((one, other) => one.order - other.order);
  return new Map(found.map(({ path, file }) => [path, file.slice(START)]));
}

export class Slot {
  /** @param {Handle} handle */
  constructor(handle) {
    this.handle = handle;
    const bytes = new Uint8Array(LABEL);
    handle.read(bytes, { at: 0 });
    const { order, path } = readLabel(bytes);
    /** Empty in a spare slot. */
    this.path = path;
    /** Of two slots with one path, which a crash in a rename leaves, the higher order is right. */
    this.order = order;
  }

  get size() {
    return Math.max(0, this.handle.getSize() - START);
  }

  /** @param {number} size */
  resize(size) {
    this.handle.truncate(START + size);
  }

  /** @param {Uint8Array} into @param {number} at */
  read(into, at) {
    return this.handle.read(into, { at: START + at });
  }

  /** @param {Uint8Array} from @param {number} at */
  write(from, at) {
    // When the disk itself is full, a browser may report a wrong count instead of throwing.
    if (this.handle.write(from, { at: START + at }) !== from.length) throw full();
    return from.length;
  }

  flush() {
    this.handle.flush();
  }

  /** @param {string} path @param {number} order */
  label(path, order) {
    const bytes = new Uint8Array(LABEL);
    new TextEncoder().encodeInto(`${order}\n${path}`, bytes);
    // A name must never reach the disk before the contents that it stands for.
    this.flush();
    if (this.handle.write(bytes, { at: 0 }) !== LABEL) throw full();
    this.flush();
    this.path = path;
    this.order = order;
  }
}

export class Slots {
  /** @param {FileSystemDirectoryHandle} folder @param {Slot[]} slots */
  constructor(folder, slots) {
    this.folder = folder;
    this.slots = slots;
    for (const slot of this.files) {
      const replaced = slots.some((other) => other.path === slot.path && other.order > slot.order);
      if (replaced) this.release(slot);
    }
  }

  /** @param {FileSystemDirectoryHandle} folder */
  static async open(folder) {
    const opening = [];
    for await (const file of /** @type {any} */ (folder).values()) opening.push(handleOf(file));
    const handles = await Promise.all(opening);
    const slots = new Slots(
      folder,
      handles.map((handle) => new Slot(handle)),
    );
    await slots.replenish();
    return slots;
  }

  get files() {
    return this.slots.filter((slot) => slot.path);
  }

  /** It throws once the browser has closed them, which it does to all at once. */
  check() {
    this.slots[0]?.handle.getSize();
  }

  /** An empty file. @param {string} path */
  create(path) {
    const slot = this.slots.find((each) => !each.path);
    if (!slot) throw full();
    slot.resize(0);
    this.rename(slot, path);
    return slot;
  }

  /** It replaces any file that is there. @param {Slot} slot @param {string} path */
  rename(slot, path) {
    const replaced = this.slots.find((other) => other.path === path);
    slot.label(path, Math.max(...this.slots.map((each) => each.order)) + 1);
    if (replaced) this.release(replaced);
  }

  /** @param {Slot} slot */
  release(slot) {
    slot.label("", 0);
    slot.resize(0);
  }

  /** Between requests. On a full disk it does what it can, so that the games still open. */
  async replenish() {
    try {
      while (this.slots.length - this.files.length < SPARE) {
        const file = await this.folder.getFileHandle(crypto.randomUUID(), { create: true });
        const slot = new Slot(await handleOf(file));
        this.slots.push(slot);
        slot.resize(0);
      }
    } catch (error) {
      if (!isFull(error)) throw error;
    }
  }
}

/** @param {any} error */
export const isFull = (error) => error?.name === "QuotaExceededError";

const full = () => new DOMException("No space left", "QuotaExceededError");

/**
 * A worker that has just been ended keeps its files for a moment after it has lost its lock.
 * @param {any} file A FileSystemFileHandle.
 * @returns {Promise<Handle>}
 */
async function handleOf(file, tries = 200) {
  try {
    return await file.createSyncAccessHandle();
  } catch (error) {
    if (!tries) throw error;
    await new Promise((resolve) => setTimeout(resolve, 50));
    return handleOf(file, tries - 1);
  }
}
