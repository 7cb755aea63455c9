// Saving the games without Python: SQLite's files as they lie, for services/transfer/rescue.py.

import { name } from "./site.js";
import { isInIndexedDB } from "./worker/disk.js";
import { filesIn } from "./worker/slots.js";

const PATHS = ["/sobremesa.db", "/sobremesa.db-wal"];

/** Nothing, if this browser has no database. */
export async function rescuedGames() {
  const [database, log] = await ((await isInIndexedDB(`/${name}`)) ? fromIndexedDB() : fromSlots());
  if (!database?.size) return;
  const content = { sobremesa_rescue: 1, database: await base64(database), log: await base64(log) };
  return new File([JSON.stringify(content)], "sobremesa-rescue.json", { type: "application/json" });
}

async function fromSlots() {
  const files = await filesIn(
    await (await navigator.storage.getDirectory()).getDirectoryHandle(name),
  );
  return PATHS.map((path) => files.get(path));
}

/** As Emscripten's IDBFS stores them. */
async function fromIndexedDB() {
  const db = await resultOf(indexedDB.open(`/${name}`));
  try {
    const store = db.transaction("FILE_DATA").objectStore("FILE_DATA");
    const files = await Promise.all(PATHS.map((path) => resultOf(store.get(`/${name}${path}`))));
    return files.map((file) => file && new Blob([file.contents]));
  } finally {
    db.close();
  }
}

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @returns {Promise<string>} */
const base64 = (blob = new Blob()) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
