// The keyboard, a presenter's clicker, and full screen.
import { byId } from "./dom.mjs";
import { openDialog } from "./dialogs.mjs";
import { currentStep, isPlaying, lastStep, seek, stepBy, togglePlay } from "./player.mjs";
import { change, session } from "./session.mjs";

// A clicker walks through this many steps, where the story is, and then plays the rest.
const WALKED_STEPS = 10;
const isOn = (name) => session.scene.values[name] === "1";

function clickOn() {
  if (isPlaying()) seek(Infinity);
  else if (currentStep() < lastStep()) (currentStep() < WALKED_STEPS ? stepBy : togglePlay)(1);
  else if (session.scene.values.lesson) change({ do: "next-lesson" });
  else seek(0);
}

function clickBack() {
  if (currentStep() > 0) seek(Math.min(currentStep() - 1, WALKED_STEPS));
  else change({ do: "previous-lesson" });
}

function present(isStarting) {
  change({ present: String(Number(isStarting)) });
  // An iframe may forbid full screen; the large type works without it.
  if (isStarting) document.documentElement.requestFullscreen?.().catch(() => {});
  else if (document.fullscreenElement) document.exitFullscreen();
}

const KEYS = {
  " ": togglePlay,
  ArrowRight: () => stepBy(1),
  ArrowLeft: () => stepBy(-1),
  Home: () => seek(0),
  End: () => seek(Infinity),
  PageDown: clickOn,
  PageUp: clickBack,
  n: () => change({ do: "next-lesson" }),
  b: () => change({ do: "previous-lesson" }),
  p: () => present(!isOn("present")),
  g: () => change({ guess: String(Number(!isOn("guess"))) }),
  Escape: () => isOn("present") && present(false),
  "?": () => openDialog("help"),
};

/** Whether the focused control has its own use for the key. */
function belongsTo(target, key) {
  if (target.closest("dialog")) return true;
  if (key.startsWith("Page") && isOn("present")) return false;
  if (target.matches("select, textarea, input[type=text]")) return true;
  if (target.matches("[data-slider], .scroller")) return key.length > 1;
  return key === " " && target.matches("button:not(#start-handle), input[type=checkbox]");
}

export function wireKeys() {
  addEventListener("keydown", (event) => {
    const key = event.key?.length === 1 ? event.key.toLowerCase() : event.key;
    const isChord = event.ctrlKey || event.metaKey || event.altKey;
    if (!KEYS[key] || !session.scene || isChord || event.defaultPrevented || belongsTo(event.target, key)) return;
    event.preventDefault();
    KEYS[key]();
  });
  byId("present").addEventListener("click", () => present(true));
  byId("stop-presenting").addEventListener("click", () => present(false));
  document.addEventListener("fullscreenchange", () => {
    if (!document.fullscreenElement && isOn("present")) present(false);
  });
}
