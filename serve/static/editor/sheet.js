// One camera's points as they are edited, and the server's latest fit to them.
import { getJson } from "../shared/api.js";
import { distance } from "../shared/numbers.js";

const SAME_METRES = 0.05;

export class Sheet {
  /** Points are rows of u, v, x, y. `selected` is a row's index, and `pending` a landmark that waits for its click. */
  constructor(camera, number, onChange) {
    Object.assign(this, { camera, onChange, path: `/api/cameras/${number}`, points: camera.points, saved: camera.points });
    Object.assign(this, { earlier: [], selected: null, pending: null, fit: {}, fitted: null, fitting: false });
  }

  get isSaved() {
    return JSON.stringify(this.points) === JSON.stringify(this.saved);
  }

  /** Whether `fit` is of the points as they are now. */
  get isFitted() {
    return this.fitted === this.points;
  }

  rowAt(landmark) {
    const row = this.points.findIndex((point) => distance(point.slice(2), landmark) < SAME_METRES);
    return row < 0 ? null : row;
  }

  choose(selected, pending = null) {
    Object.assign(this, { selected, pending });
    this.onChange();
  }

  /** A landmark that already has a point is moved. */
  place(pixel) {
    const row = this.rowAt(this.pending) ?? this.points.length;
    this.change(row, [...pixel, ...this.pending]);
  }

  /** The steps of one drag are undone together, so only the first is `remembered`. */
  change(row, point, remembered = true) {
    this.replace(Object.assign([...this.points], { [row]: point }), row, remembered);
  }

  remove(row) {
    this.replace(this.points.filter((_, index) => index !== row), null);
  }

  undo() {
    if (this.earlier.length) this.replace(this.earlier.pop(), null, false);
  }

  replace(points, selected, remembered = true) {
    if (remembered) this.earlier.push(this.points);
    this.points = points;
    this.choose(selected);
    this.refit();
  }

  /** One request at a time; changes made meanwhile go in the next. */
  async refit() {
    if (this.fitting) return;
    this.fitting = true;
    while (!this.isFitted) {
      const { points } = this;
      this.fit = await getJson(`${this.path}/fit`, {}, { method: "POST", json: { points } }).catch((error) => ({ problem: error.message }));
      this.fitted = points;
      this.onChange();
    }
    this.fitting = false;
  }

  async save() {
    const { points } = this;
    const { detail } = await getJson(`${this.path}/points`, {}, { method: "PUT", json: { points } });
    this.saved = points;
    this.onChange();
    return detail;
  }

  /** "good", "warn" or "bad", or "quiet" while it is not known. */
  toneOf(row) {
    if (!this.fit.errors || this.fitted.length !== this.points.length) return "quiet";
    return this.fit.rejected.includes(row + 1) ? "bad" : (this.fit.errors[row] ?? Infinity) > 1 ? "warn" : "good";
  }
}

export const TONES = { good: "#35e08a", warn: "#ffbe45", bad: "#ff5d5d", quiet: "#ffffff" };
