// Sliders, boxes, menus and buttons: each sends a change, and shows what the scene says.
import { all, byId, setAttribute } from "./dom.mjs";
import { change, isChanging, on, session } from "./session.mjs";

let bound = [];
let sliders = [];
let choices = [];
let typing = null; // a box with text that has not been sent yet
let isByPointer = false;

function showValues({ values, sliders: ranges }) {
  for (const control of bound) {
    const name = control.dataset.setting;
    if (control === typing || isChanging(name)) continue;
    if (control.type === "checkbox") control.checked = values[name] === "1";
    else if (control.value !== values[name]) control.value = values[name];
  }
  for (const button of choices) setAttribute(button, "aria-pressed", values[button.dataset.choice] === button.value);
  for (const slider of sliders) {
    const range = ranges[slider.id];
    for (const name of ["min", "max", "step"]) setAttribute(slider, name, range[name]);
    setAttribute(slider, "aria-valuetext", range.spoken ?? values[slider.id]);
    if (!isChanging(slider.id)) slider.value = range.log ? Math.log10(values[slider.id]) : values[slider.id];
  }
  const style = Object.entries(ranges.alpha.marks).map(([name, share]) => `--${name}-at:${share}`);
  setAttribute(byId("alpha-row"), "style", style.join(";"));
  const ownOption = byId("data-menu").lastChild;
  ownOption.hidden = ownOption.disabled = !session.own;
  if (session.own && ownOption.text !== session.own.about.names[0]) ownOption.text = session.own.about.names[0];
}

function slide({ target }) {
  const position = target.valueAsNumber;
  const value = session.scene.sliders[target.id].log ? (10 ** position).toPrecision(3) : position;
  change({ [target.id]: String(value) }, { hold: true });
}

function commit({ target }) {
  typing = null;
  const value = target.type === "checkbox" ? String(Number(target.checked)) : target.value;
  change({ [target.dataset.setting]: value });
  if (isByPointer && target.type !== "text") target.blur();
}

function press(event) {
  const button = event.target.closest("button");
  if (!button) return;
  if (button.dataset.change) change(JSON.parse(button.dataset.change));
  if (button.dataset.choice) change({ [button.dataset.choice]: button.value });
  // After a click, Space should play the run, not press this button again.
  if (event.detail && button.id !== "start-handle" && !button.closest("dialog")) button.blur();
}

export function wireControls() {
  [bound, sliders, choices] = ["[data-setting]", "[data-slider]", "[data-choice]"].map(all);
  for (const slider of sliders) slider.addEventListener("input", slide);
  for (const control of bound) {
    control.addEventListener("change", commit);
    if (control.type !== "text") continue;
    control.addEventListener("input", () => (typing = control));
    control.addEventListener("blur", () => (typing = null));
  }
  addEventListener("pointerdown", () => (isByPointer = true), true);
  addEventListener("keydown", () => (isByPointer = false), true);
  document.addEventListener("click", press);
  byId("more").addEventListener("click", ({ target }) => {
    target.ariaExpanded = byId("options").classList.toggle("open");
    byId("options").scrollIntoView({ block: "nearest" });
  });
  on("scene", showValues);
  on("refused", () => showValues(session.scene));
}
