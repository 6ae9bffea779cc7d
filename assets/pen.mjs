// Drawing in pixels, inside one plot's area.
import { rem, token } from "./look.mjs";

const LABEL_SIDES = [[1, -1], [1, 1], [-1, -1], [-1, 1], [1, -2.6], [1, 2.6], [-1, -2.6], [-1, 2.6]];

export class Pen {
  constructor(context, area) {
    this.context = context;
    this.area = area;
    this.unit = (rem() / 15) * Number(token("--weight"));
    this.labels = [];
    this.taken = [];
  }

  contains([x, y]) {
    const { left, right, top, bottom } = this.area;
    return x >= left - 1 && x <= right + 1 && y >= top - 1 && y <= bottom + 1;
  }

  /** The part of a segment inside the area. Canvases misdraw coordinates that are far outside. */
  clip(from, to) {
    if (this.contains(from) && this.contains(to)) return [from, to];
    const { left, right, top, bottom } = this.area;
    let [enter, leave] = [0, 1];
    for (const [axis, low, high] of [[0, left, right], [1, top, bottom]]) {
      const span = to[axis] - from[axis];
      const [a, b] = [(low - from[axis]) / span, (high - from[axis]) / span];
      enter = Math.max(enter, Math.min(a, b));
      leave = Math.min(leave, Math.max(a, b));
    }
    return enter <= leave ? [between(from, to, enter), between(from, to, leave)] : null;
  }

  begin(colour, { width = 1, opacity = 1, dash = [] } = {}) {
    const { context } = this;
    context.beginPath();
    context.strokeStyle = context.fillStyle = token(`--${colour}`);
    context.lineWidth = width * this.unit;
    context.lineJoin = "round";
    context.globalAlpha = opacity;
    context.setLineDash(dash.map((length) => length * this.unit));
    return context;
  }

  /** Join the points. `keep` chooses among the segments. */
  line(points, colour, style, keep = () => true) {
    const context = this.begin(colour, style);
    let end = null;
    for (let i = 1; i < points.length; i++) {
      const part = keep(points[i - 1], points[i]) && this.clip(points[i - 1], points[i]);
      if (!part) continue;
      if (part[0] !== end) context.moveTo(part[0][0], part[0][1]);
      end = part[1];
      context.lineTo(end[0], end[1]);
    }
    context.stroke();
  }

  circles(points, radius, colour, { fill = "paper", ...style } = {}) {
    const context = this.begin(colour, { width: 1.6, ...style });
    for (const [x, y] of points.filter((point) => this.contains(point))) {
      context.moveTo(x + radius * this.unit, y);
      context.arc(x, y, radius * this.unit, 0, 2 * Math.PI);
    }
    if (fill) {
      context.fillStyle = token(`--${fill}`);
      context.fill();
    }
    context.stroke();
  }

  /** A polygon whose corners lie at these radii, evenly around a point. */
  polygon([x, y], radii, colour, heading = -Math.PI / 2) {
    const context = this.begin(colour, { width: 2.5 });
    radii.forEach((radius, corner) => {
      const angle = heading + (2 * Math.PI * corner) / radii.length;
      context.lineTo(x + radius * this.unit * Math.cos(angle), y + radius * this.unit * Math.sin(angle));
    });
    context.closePath();
    context.strokeStyle = token("--paper");
    context.stroke();
    context.fill();
  }

  /** An arrowhead with its tip at the segment's end. */
  arrow([from, to], colour) {
    const heading = Math.atan2(to[1] - from[1], to[0] - from[0]);
    const back = 11 * this.unit;
    const centre = [to[0] - back * Math.cos(heading), to[1] - back * Math.sin(heading)];
    this.polygon(centre, [11, 7, 7], colour, heading);
  }

  /** Keep labels off this spot. */
  reserve([x, y], radius) {
    const reach = radius * this.unit;
    this.taken.push({ x: x - reach, y: y - reach, width: 2 * reach, height: 2 * reach });
  }

  label(text, at, colour, side = 1) {
    if (text && at.every(Number.isFinite)) this.labels.push({ text, at, colour, side });
  }

  /** Write the labels last, each on the first side of its point that is free. */
  finish() {
    const { area, unit } = this;
    const height = 1.1 * rem();
    const context = this.begin("ink");
    context.font = `600 ${0.87 * rem()}px ${token("font-family")}`;
    context.textBaseline = "middle";
    for (const { text, at, colour, side } of this.labels) {
      const width = context.measureText(text).width + 6;
      const boxes = LABEL_SIDES.map(([across, up]) => ({
        x: clamp(across * side > 0 ? at[0] + 7 * unit : at[0] - 7 * unit - width, area.left, area.right - width),
        y: clamp(at[1] + up * (5 * unit + height / 2) - height / 2, area.top, area.bottom - height),
        width,
        height,
      }));
      const box = boxes.find((each) => !this.taken.some((other) => overlap(each, other))) ?? boxes[0];
      this.taken.push(box);
      this.begin("paper", { opacity: 0.78 }).roundRect(box.x, box.y, width, height, 4);
      context.fill();
      this.begin(colour).fillText(text, box.x + 3, box.y + height / 2 + 1);
    }
  }
}

export const clamp = (value, low, high) => Math.max(low, Math.min(high, value));
export const between = (a, b, share) => [a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share];

const overlap = (a, b) =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
