// The address bar. Browsers limit how often it may be rewritten, so writes are spaced out.
const PAUSE = 350;
let waiting = null;
let timer = 0;

function flush() {
  timer = 0;
  if (waiting === null) return;
  if (location.hash !== `#${waiting}`) history.replaceState(null, "", `#${waiting}`);
  waiting = null;
  timer = setTimeout(flush, PAUSE);
}

export function writeAddress(fragment) {
  waiting = fragment;
  // After the paint, which is what the user is waiting for.
  timer ||= setTimeout(flush, 30);
}

/** A new lesson or new data gets its own entry, so Back returns to what the user had. */
export function pushAddress(fragment) {
  if (waiting !== null) history.replaceState(null, "", `#${waiting}`);
  waiting = null;
  if (location.hash !== `#${fragment}`) history.pushState(null, "", `#${fragment}`);
}

export function watchAddress(open) {
  addEventListener("hashchange", () => {
    waiting = null;
    open(location.hash.slice(1));
  });
  open(location.hash.slice(1));
}
