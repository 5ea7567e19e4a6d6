// The picture: zooming, panning, clicking and dragging points, and the magnifier.
import { getPicture } from "../shared/api.js";
import { byId, freshContext, pointIn } from "../shared/dom.js";
import { clamp, distance, nearest } from "../shared/numbers.js";
import { lines } from "../shared/strokes.js";
import { Lens, drawMarked } from "./marks.js";

const GRAB = 10;
const DRAG_AFTER = 4;
const MAGNIFICATION = 6;
const tenths = (pixel) => pixel.map((value) => Math.round(10 * value) / 10);

export class PictureView {
  constructor(landmarks) {
    Object.assign(this, { landmarks, canvas: byId("picture"), pointer: null, press: null });
    const on = (name, handle) =>
      this.canvas.addEventListener(name, (event) => {
        this.pointer = name === "pointerleave" ? null : pointIn(this.canvas, event);
        handle?.call(this, event);
        this.draw();
      }, { passive: false });
    on("pointerdown", this.onPress);
    on("pointermove", this.onMove);
    on("pointerup", this.onRelease);
    on("pointerleave");
    on("wheel", this.onWheel);
    new ResizeObserver(() => this.sheet && this.showWhole()).observe(this.canvas);
  }

  open(sheet) {
    Object.assign(this, { sheet, picture: null });
    this.showWhole();
    return this.load(0);
  }

  async load(time) {
    const turn = (this.turn = {});
    const picture = await getPicture(`${this.sheet.path}/picture.jpg`, { time });
    if (turn === this.turn) this.picture = picture;
    this.draw();
  }

  showWhole() {
    const [room, { size }] = [[this.canvas.clientWidth, this.canvas.clientHeight], this.sheet.camera];
    this.wholeScale = Math.min(room[0] / size[0], room[1] / size[1]);
    this.lens = new Lens(this.wholeScale, size.map((side) => side / 2), room.map((side) => side / 2));
    this.draw();
  }

  onPress(event) {
    this.canvas.setPointerCapture(event.pointerId);
    const away = (row) => distance(this.lens.toCanvas(this.sheet.points[row]), this.pointer);
    const row = this.sheet.pending ? null : nearest(this.sheet.points.keys(), away, GRAB);
    this.press = { row, at: this.pointer, pixel: this.lens.toPixel(this.pointer), dragged: false };
  }

  onMove() {
    const { press, sheet } = this;
    if (!press || (!press.dragged && distance(press.at, this.pointer) < DRAG_AFTER)) return;
    if (press.row === null) this.lens = new Lens(this.lens.scale, press.pixel, this.pointer);
    else sheet.change(press.row, [...tenths(this.lens.toPixel(this.pointer)), ...sheet.points[press.row].slice(2)], !press.dragged);
    press.dragged = true;
  }

  onRelease() {
    const { press, sheet } = this;
    this.press = null;
    if (!press || press.dragged) return;
    if (!sheet.pending) sheet.choose(press.row);
    else if (press.pixel.every((value, axis) => value >= 0 && value <= sheet.camera.size[axis])) sheet.place(tenths(press.pixel));
  }

  onWheel(event) {
    event.preventDefault();
    const scale = clamp(this.lens.scale * Math.exp(-event.deltaY / 400), this.wholeScale, 12);
    if (scale === this.wholeScale) return this.showWhole();
    this.lens = new Lens(scale, this.lens.toPixel(this.pointer), this.pointer);
  }

  draw() {
    drawMarked(freshContext(this.canvas), this.lens, this.picture, this.sheet, this.landmarks);
    byId("magnifier").hidden = !this.pointer;
    if (this.pointer) this.drawMagnifier(byId("magnifier"));
  }

  /** Beside the pointer, on whichever side has room. */
  drawMagnifier(canvas) {
    const [side, [u, v]] = [canvas.clientWidth, this.pointer];
    const [left, top] = [u + side + 30 > this.canvas.clientWidth ? u - side - 20 : u + 20, v < side + 30 ? v + 20 : v - side - 20];
    Object.assign(canvas.style, { left: `${left}px`, top: `${top}px` });
    const [context, middle] = [freshContext(canvas), side / 2];
    const lens = new Lens(this.lens.scale * MAGNIFICATION, this.lens.toPixel(this.pointer), [middle, middle]);
    drawMarked(context, lens, this.picture, this.sheet, this.landmarks);
    const arms = [[1, 0], [-1, 0], [0, 1], [0, -1]].map((way) => [5, middle].map((reach) => way.map((step) => middle + step * reach)));
    lines(context, arms, "#ffffffcc", 1);
  }
}
