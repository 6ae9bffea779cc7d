// Moving through a run's frames: by playing, stepping or scrubbing.
import { byId, calmMotion, setAttribute } from "./dom.mjs";
import { change, on, refresh, session, showAddress } from "./session.mjs";
import { paintFrame, showNumbers } from "./stage.mjs";
import { lastUpTo } from "./trail.mjs";

// Moving the scrubber makes the browser lay the page out, so between two steps it moves less often.
const SCRUB_EVERY = 60; // ms

let wanted = Infinity; // the step to show; Infinity follows the run's end
let clock = null; // seconds into the playback, while playing
let animation = 0;

const steps = () => session.scene.columns["run.steps"];
const times = () => session.scene.columns.time;
export const lastStep = () => steps().at(-1);
export const currentStep = () => Math.min(wanted, lastStep());
export const isPlaying = () => clock !== null;

function draw(index, share = 0, { withNumbers = true } = {}) {
  const [step, next] = [steps()[index], steps()[index + 1]];
  const isLast = next === undefined;
  const showsFuture = !isPlaying() && session.scene.values.guess === "0";
  const frame = { index, share, isLast, showsFuture, step: share ? step + share * (next - step) : step };
  paintFrame(frame);
  if (!withNumbers) return;
  showNumbers(frame);
  byId("scrubber").value = isLast ? 1 : (clock ?? times()[index]) / times().at(-1);
  setAttribute(byId("scrubber"), "aria-valuetext", `step ${step}`);
  if (document.activeElement !== byId("step-box")) byId("step-box").value = step;
}

function aim(step) {
  wanted = step >= lastStep() ? Infinity : Math.max(0, step);
  session.step = wanted === Infinity ? "last" : String(wanted);
}

/** Show the wanted step, or the nearest before it until the server sends it. */
function arrive() {
  const index = lastUpTo(steps(), wanted);
  draw(index);
  if (steps()[index] !== currentStep()) refresh();
}

function stop() {
  clock = null;
  cancelAnimationFrame(animation);
  if (byId("play").textContent !== "Play") byId("play").firstChild.data = "Play";
}

export function seek(step) {
  stop();
  aim(step);
  const isHeld = steps()[lastUpTo(steps(), wanted)] === currentStep();
  if (isHeld) arrive();
  else refresh();
  showAddress();
}

export const stepBy = (count) => seek(currentStep() + count);

export function togglePlay() {
  if (isPlaying()) return seek(wanted);
  clock = wanted === Infinity ? 0 : times()[lastUpTo(steps(), wanted)];
  byId("play").firstChild.data = "Pause";
  let before = null;
  let numbered = null;
  const tick = (now) => {
    // After a hidden tab or a hiccup, go on from where it was.
    clock += Math.min((now - (before ?? now)) / 1000, 0.25) * Number(session.scene.values.speed);
    before = now;
    const index = lastUpTo(times(), clock);
    if (index === steps().length - 1) return seek(Infinity);
    aim(steps()[index]);
    const share = (clock - times()[index]) / (times()[index + 1] - times()[index]);
    const withNumbers = index !== numbered?.index || now - numbered.at >= SCRUB_EVERY;
    if (withNumbers) numbered = { index, at: now };
    draw(index, calmMotion.matches ? 0 : share, { withNumbers });
    animation = requestAnimationFrame(tick);
  };
  animation = requestAnimationFrame(tick);
}

export function wirePlayer() {
  on("scene", (scene) => {
    if (scene.movesStep) stop();
    aim(scene.movesStep ? (scene.step ?? Infinity) : wanted);
    if (!isPlaying()) return arrive();
    const index = lastUpTo(steps(), wanted);
    if (lastUpTo(times(), clock) !== index) clock = times()[index];
    draw(index);
  });
  on("missing", stop);
  byId("play").addEventListener("click", togglePlay);
  byId("reset").addEventListener("click", () => seek(0));
  byId("step-back").addEventListener("click", () => stepBy(-1));
  byId("step-forward").addEventListener("click", () => stepBy(1));
  byId("scrubber").addEventListener("input", ({ target }) => {
    seek(steps()[lastUpTo(times(), target.valueAsNumber * times().at(-1))]);
  });
  byId("step-box").addEventListener("change", ({ target }) => change({ step: target.value }));
}
