import { clamp } from "../shared/numbers.js";

const JUMP = 1.5; // Seconds off, beyond which it jumps.
const EASE = 0.05; // Otherwise it runs at most this much fast or slow, which nobody sees.

/** The match time to show, running evenly however unevenly messages arrive. Times `now` are in milliseconds. */
export class Playhead {
  constructor() {
    this.reset();
  }

  reset() {
    this.offset = null;
  }

  aim(time, now) {
    this.target = time - now / 1000;
    if (this.offset === null || Math.abs(this.target - this.offset) > JUMP) [this.offset, this.last] = [this.target, now];
  }

  /** Null until it has been aimed. */
  at(now) {
    if (this.offset === null) return null;
    const most = (EASE * Math.max(now - this.last, 0)) / 1000;
    this.offset += clamp(this.target - this.offset, -most, most);
    this.last = Math.max(now, this.last);
    return now / 1000 + this.offset;
  }
}
