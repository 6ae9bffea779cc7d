// Choosing the start on the right-hand plot: by drag, click or arrow keys.
import { byId } from "./dom.mjs";
import { confine, drag, nudged, onTap } from "./gestures.mjs";
import { change, isChanging, on, session } from "./session.mjs";
import { plots } from "./stage.mjs";

const DOUBLE_CLICK = 320;

export function wireStartHandle() {
  const plot = plots.contour;
  const handle = byId("start-handle");
  let held = null; // the handle's pixels while it is ahead of the server
  let isDragged = false;
  let clickTimer = 0;

  const settledPlace = () => plot.projection.project(...session.scene.handle);

  function place() {
    if (!session.scene?.handle || !plot.projection?.locate) return;
    const settled = settledPlace();
    // On the slice only the position along the curve is the user's to choose.
    const [x, y] = held ? [held[0], session.scene.values.view === "slice" ? settled[1] : held[1]] : settled;
    const inside = confine([x, y], plot.projection.area);
    handle.classList.toggle("outside", !(Math.hypot(inside[0] - x, inside[1] - y) < 4));
    handle.style.translate = `${x}px ${y}px`;
  }

  function moveTo(pixels) {
    held = confine(pixels, plot.projection.area);
    change({ start: String(plot.projection.locate(held)) }, { hold: true });
    place();
  }

  handle.addEventListener("pointerdown", (down) => {
    const [from, grip] = [settledPlace(), plot.placeOf(down)];
    isDragged = true;
    drag(
      down,
      (event) => moveTo(plot.placeOf(event).map((pixel, axis) => pixel + from[axis] - grip[axis])),
      () => (isDragged = false),
    );
  });
  handle.addEventListener("keydown", (event) => {
    const pixels = nudged(held ?? settledPlace(), event);
    if (pixels) moveTo(pixels);
  });
  onTap(plot, (point) => {
    const choose = () => change({ start: String(point) });
    if (!session.scene.values.zoom) return choose();
    // While zoomed, a second click means "reset the zoom" instead.
    const isSecond = clickTimer;
    clearTimeout(clickTimer);
    clickTimer = setTimeout(() => {
      clickTimer = 0;
      if (!isSecond) choose();
    }, DOUBLE_CLICK);
  });
  on("scene", () => {
    if (!isDragged && !isChanging("start")) held = null;
    place();
  });
  plot.addEventListener("paint", place);
}
