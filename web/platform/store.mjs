/** My work in IndexedDB: one record a document, so that tabs never overwrite each other's. */

/** @typedef {[key: string, bytes?: Uint8Array][]} Records One without bytes is removed. */

const DOCUMENTS = "documents";
const FLAGS = "flags";
const MIGRATED = "migrated from localStorage";
const OLD_LIST = /^tilewright\.v1\.[a-z0-9-]+\.(starred|edited)$/;

// Sites under one host share its storage, so each has a database of its own.
const name = `tilewright ${new URL("../..", import.meta.url).pathname}`;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
const answerTo = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function openDatabase() {
  const request = indexedDB.open(name, 1);
  request.onupgradeneeded = () => [DOCUMENTS, FLAGS].forEach((each) => request.result.createObjectStore(each));
  return answerTo(request);
}

/** The lists of release 0.1. They are left in place, since another site on the host may not have taken them yet. */
const oldLists = () => Object.entries(localStorage).filter(([key]) => OLD_LIST.test(key));

/**
 * Where the browser forbids storage, this gives an empty store whose every write fails.
 * @param {(records: Records) => void} onChange Told what other tabs write.
 */
export async function openStore(onChange) {
  const otherTabs = new BroadcastChannel(name);
  otherTabs.onmessage = ({ data }) => onChange(data);
  /** @type {IDBDatabase | undefined} */
  let database;
  /** @type {Uint8Array[]} */
  let documents = [];
  /** @type {[string, string][]} */
  let lists = [];
  try {
    database = await openDatabase();
    const reading = database.transaction([DOCUMENTS, FLAGS]);
    const migrated = answerTo(reading.objectStore(FLAGS).get(MIGRATED));
    documents = await answerTo(reading.objectStore(DOCUMENTS).getAll());
    if (!(await migrated)) lists = oldLists();
  } catch {
    // The first write reports it, which is when it matters.
  }
  let askedToPersist = false;

  /**
   * The first write holds the old lists, so it also notes that they have been taken.
   * @param {Records} records
   */
  async function write(records) {
    if (!database) throw new Error("its storage is switched off for this page");
    const writing = database.transaction([DOCUMENTS, FLAGS], "readwrite");
    const store = writing.objectStore(DOCUMENTS);
    for (const [key, bytes] of records) {
      if (bytes) store.put(bytes, key);
      else store.delete(key);
    }
    if (lists.length > 0) writing.objectStore(FLAGS).put(true, MIGRATED);
    writing.commit(); // now, in case the page is about to be left
    await new Promise((resolve, reject) => {
      writing.oncomplete = resolve;
      writing.onabort = () => {
        lists = [];
        reject(new Error(writing.error?.name === "QuotaExceededError" ? "it has no room" : writing.error?.message));
      };
    });
    otherTabs.postMessage(records);
    // Otherwise a browser may clear the store when it is short of room, or after a week without a visit.
    if (!askedToPersist) navigator.storage?.persist().catch(() => {});
    askedToPersist = true;
  }

  return { documents, oldLists: lists, write };
}
