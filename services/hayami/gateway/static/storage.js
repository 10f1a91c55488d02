// Keeps this tab's work in the browser, so that it outlives a reload.

import { parseJson } from "./api.js";
import { t } from "./language.js";
import { notify } from "./notices.js";

const DAY_MILLISECONDS = 24 * 60 * 60 * 1000;
// Nothing says that a tab has closed for good, so its work is removed once it is this old.
const KEEP_DAYS = 7;
const STORED = "hayami.tab";

const tab = sessionStorage.getItem(STORED) ?? crypto.getRandomValues(new Uint32Array(4)).join("-");
sessionStorage.setItem(STORED, tab);

// The parts that the database holds, by name.
let written = new Map();
let writtenAt = 0;
let hasWarned = false;

const partsOf = (id) => IDBKeyRange.bound([id], [id, []]);

const settled = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = request.oncomplete = () => resolve(request.result);
    request.onerror = request.onabort = () => reject(request.error);
  });

async function connect() {
  const opening = indexedDB.open("hayami");
  opening.onupgradeneeded = () => {
    opening.result.createObjectStore("parts", { keyPath: ["tab", "name"] });
    opening.result.createObjectStore("tabs", { keyPath: "id" });
  };
  return settled(opening);
}

const database = connect();

async function stores() {
  const transaction = (await database).transaction(["parts", "tabs"], "readwrite");
  return { transaction, parts: transaction.objectStore("parts"), tabs: transaction.objectStore("tabs") };
}

/** This tab's parts by name. Also removes the work that tabs left long ago. */
export async function kept() {
  try {
    const { parts, tabs } = await stores();
    const records = await settled(parts.getAll(partsOf(tab)));
    for (const { id, time } of await settled(tabs.getAll())) {
      if (id === tab) writtenAt = time;
      else if (Date.now() - time > KEEP_DAYS * DAY_MILLISECONDS) {
        parts.delete(partsOf(id));
        tabs.delete(id);
      }
    }
    written = new Map(records.map(({ name, json, files }) => [name, files ?? parseJson(json)]));
  } catch {
    // A browser may forbid storage; `keep` then says so.
  }
  return written;
}

/** Replaces what is kept. A part is never altered in place, so only one that is a new object is written. */
export async function keep(current) {
  try {
    const { transaction, parts, tabs } = await stores();
    if (Date.now() - writtenAt > DAY_MILLISECONDS) {
      // Another tab may have removed it as old.
      parts.delete(partsOf(tab));
      written = new Map();
    }
    for (const name of written.keys()) if (!current.has(name)) parts.delete([tab, name]);
    for (const [name, part] of current) {
      if (written.get(name) === part) continue;
      // The database cannot copy the long integers that `parseJson` preserves.
      parts.put({ tab, name, ...(name === "files" ? { files: part } : { json: JSON.stringify(part) }) });
    }
    [written, writtenAt] = [current, Date.now()];
    tabs.put({ id: tab, time: writtenAt });
    transaction.commit();
    await settled(transaction);
  } catch {
    writtenAt = 0;
    if (!hasWarned) notify("warning", () => t("warning.not_kept"));
    hasWarned = true;
  }
}
