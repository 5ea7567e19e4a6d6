// The camera's picture with the projected lines and the points on it, through any `lens`.
import { disc, label, lines, ring } from "../shared/strokes.js";
import { TONES } from "./sheet.js";

/** Maps pixels of the picture to a canvas, with `pixel` landing at `point`. */
export class Lens {
  constructor(scale, pixel, point) {
    Object.assign(this, { scale, origin: point.map((value, axis) => value - scale * pixel[axis]) });
  }

  /** Null for a place that the camera cannot show. */
  toCanvas([u, v]) {
    return u === null ? null : [this.origin[0] + this.scale * u, this.origin[1] + this.scale * v];
  }

  toPixel(point) {
    return point.map((value, axis) => (value - this.origin[axis]) / this.scale);
  }
}

export function drawMarked(context, lens, picture, sheet, landmarks) {
  const [width, height] = sheet.camera.size.map((side) => side * lens.scale);
  context.save();
  context.beginPath();
  context.rect(...lens.origin, width, height);
  context.clip();
  if (picture) context.drawImage(picture, ...lens.origin, width, height);
  lines(context, (sheet.fit.lines ?? []).map((line) => line.map((pixel) => lens.toCanvas(pixel))), "#ffe14dcc", 1);
  const expected = sheet.fit.landmarks?.[landmarks.indexOf(sheet.pending)];
  if (expected && expected[0] !== null) ring(context, lens.toCanvas(expected), 16, "#5cb3ff", 2);
  context.restore();
  sheet.points.forEach((_, row) => drawPoint(context, lens, sheet, row));
}

/** A tail leads to where the fit puts the landmark. */
function drawPoint(context, lens, sheet, row) {
  const [at, colour] = [lens.toCanvas(sheet.points[row]), TONES[sheet.toneOf(row)]];
  if (sheet.isFitted && sheet.fit.fitted) lines(context, [[at, lens.toCanvas(sheet.fit.fitted[row])]], colour, 1.5);
  ring(context, at, 6, "#000a", 3.5);
  ring(context, at, 6, row === sheet.selected ? "#5cb3ff" : colour, 1.8);
  disc(context, at, 1, colour);
  Object.assign(context, { shadowColor: "#000", shadowBlur: 3 });
  label(context, String(row + 1), [at[0], at[1] - 15], 11, "#fff");
  context.shadowBlur = 0;
}
