// Keeps what saves seconds at the next start: Python's memory from just after it started, and
// numpy with its code compiled. All pages from one version of springlab share them.
// A browser that keeps nothing is only slower.
"use strict";

const DATABASE_WAIT_MS = 2000;

/** One of the two. It is a Blob, so that it reaches the worker without being read or copied. */
class KeptFile {
  /** @type {Promise<Blob | undefined>} */
  contents;

  /** @param {KeptName} name @param {string} version Says which Pyodide and engine it is of. */
  constructor(name, version) {
    this.name = name;
    this.version = version;
    const stored = inDatabase((store) => store.get(name));
    const timeout = new Promise((resolve) => setTimeout(resolve, DATABASE_WAIT_MS));
    this.contents = Promise.race([stored, timeout]).then((record) =>
      record?.version === version ? record.contents : undefined,
    );
  }

  /** @param {Blob | undefined} contents With none, it is forgotten. */
  keep(contents) {
    this.contents = Promise.resolve(contents);
    inDatabase((store) => store.put({ version: this.version, contents }, this.name));
  }
}

/**
 * The result of a request, or undefined if it fails.
 * @param {(store: IDBObjectStore) => IDBRequest} request @returns {Promise<any>}
 */
async function inDatabase(request) {
  /** @type {(made: IDBRequest) => Promise<any>} */
  const resultOf = (made) =>
    new Promise((resolve, reject) => {
      made.onsuccess = () => resolve(made.result);
      made.onerror = reject;
    });
  try {
    const opening = indexedDB.open("springlab");
    opening.onupgradeneeded = () => opening.result.createObjectStore("python");
    const database = await resultOf(opening);
    return await resultOf(
      request(database.transaction("python", "readwrite").objectStore("python")),
    );
  } catch {
    return undefined;
  }
}
