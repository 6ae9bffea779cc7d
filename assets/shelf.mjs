// Data too large for a link is kept in this browser, so that a reload finds it.
const KEPT = 5;

function finished(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function shelf(mode) {
  const opening = indexedDB.open("descent-lab", 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore("data").createIndex("at", "at");
  return (await finished(opening)).transaction("data", mode).objectStore("data");
}

export async function store(own) {
  const data = await shelf("readwrite");
  data.put({ own, at: Date.now() }, own.about.key);
  const oldestFirst = await finished(data.index("at").getAllKeys());
  for (const key of oldestFirst.slice(0, -KEPT)) data.delete(key);
  await new Promise((resolve, reject) => {
    data.transaction.oncomplete = resolve;
    data.transaction.onabort = reject;
  });
}

export async function recall(key) {
  try {
    return (await finished((await shelf("readonly")).get(key)))?.own;
  } catch {
    return undefined; // storage is blocked, so the page asks for the file
  }
}
