// The held files in the browser's storage, format 1: "files" has each file's bytes by its name, and "state" has a
// "revision" that counts the changes. A worker writes only on top of the revision that it has, so tabs cannot cross.
const FORMAT = 1;

const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

export async function openStore(name) {
  const opening = indexedDB.open(name, FORMAT);
  opening.onupgradeneeded = () => ["files", "state"].forEach((store) => opening.result.createObjectStore(store));
  const database = await result(opening);

  function begin(mode) {
    const transaction = database.transaction(["files", "state"], mode, { durability: "strict" });
    const [files, state] = ["files", "state"].map((store) => transaction.objectStore(store));
    return { transaction, files, state, revision: result(state.get("revision")).then((number) => number ?? 0) };
  }

  async function load() {
    const { files, revision } = begin("readonly");
    const [names, contents] = await Promise.all([result(files.getAllKeys()), result(files.getAll())]);
    return { revision: await revision, files: names.map((name, index) => [name, contents[index]]) };
  }

  // Gives the new revision once all is on disk, or null if another tab wrote first. A file without bytes is removed.
  async function save(known, changes) {
    const { transaction, files, state, revision } = begin(changes.length ? "readwrite" : "readonly");
    if ((await revision) !== known) return null;
    if (!changes.length) return known;
    return new Promise((resolve, reject) => {
      transaction.oncomplete = () => resolve(known + 1);
      transaction.onabort = () => reject(transaction.error);
      for (const [name, bytes] of changes) bytes ? files.put(bytes, name) : files.delete(name);
      state.put(known + 1, "revision");
      transaction.commit();
    });
  }

  return { load, save };
}
