// The pitch from above, with the geometry and colours of core/drawing/plan_view.py.
import { lines } from "./strokes.js";

export const BORDER = 4.5;
export const RUN_OFF = 3;
const STRIPES = 14;

export const planAspect = (pitch) => (pitch.length + 2 * BORDER) / (pitch.width + 2 * BORDER);

export class Plan {
  /** Fits the pitch of `match` in the middle of the canvas. */
  constructor(match, canvas) {
    this.match = match;
    this.half = [match.pitch.length / 2, match.pitch.width / 2];
    this.centre = [canvas.clientWidth / 2, canvas.clientHeight / 2];
    this.scale = Math.min(...this.centre.map((side, axis) => side / (this.half[axis] + BORDER)));
  }

  toCanvas([x, y]) {
    return [this.centre[0] + x * this.scale, this.centre[1] - y * this.scale];
  }

  /** Left, top, width and height of the pitch with `margin` metres around it. */
  box(margin) {
    const [x, y] = this.half.map((side) => side + margin);
    return [...this.toCanvas([-x, y]), 2 * x * this.scale, 2 * y * this.scale];
  }

  /** `heat` is a bare heat map from the server. */
  draw(context, { opacity = 1, heat = null } = {}) {
    context.save();
    context.beginPath();
    context.roundRect(...this.box(RUN_OFF), 2 * this.scale);
    context.fillStyle = this.mown(context, opacity);
    context.fill();
    context.restore();
    if (heat) context.drawImage(heat, ...this.box(BORDER));
    const paths = this.match.lines.map((line) => line.map((point) => this.toCanvas(point)));
    lines(context, paths, "rgba(240, 246, 240, 0.8)", Math.max(0.2 * this.scale, 1));
  }

  mown(context, opacity) {
    const [left, , width] = this.box(0);
    const stripe = width / STRIPES;
    const bands = context.createLinearGradient(left - stripe, 0, left + width + stripe, 0);
    for (let band = 0; band < STRIPES + 2; band++) {
      const colour = `rgba(${band % 2 ? "20, 76, 50" : "16, 66, 44"}, ${opacity})`;
      for (const edge of [band, band + 1]) bands.addColorStop(edge / (STRIPES + 2), colour);
    }
    return bands;
  }
}
