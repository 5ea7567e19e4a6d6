import { sleep } from "../shared/api.js";

const SECONDS = 4;
const KEPT = 12;

/** Rows of a match around the playhead, fetched a few seconds at a time. `load` is given a start and an end. */
export class Blocks {
  constructor(match, load) {
    Object.assign(this, { match, load, blocks: new Map(), busy: false, turn: 0 });
  }

  /** What `load` gave for the block that holds this time, if it has come. */
  at(time) {
    return this.blocks.get(Math.floor(time / SECONDS + 1e-6))?.value;
  }

  /** One request at a time, the nearest first, so that scrubbing queues nothing up. */
  async want(time, before = 0) {
    const here = Math.floor(time / SECONDS);
    const earlier = Array.from({ length: Math.ceil(before / SECONDS) }, (_, back) => here - back - 1);
    const index = [here, here + 1, ...earlier].find((each) => this.lacks(each));
    if (this.busy || index === undefined) return;
    this.busy = true;
    const [end, turn] = [this.endOf(index), this.turn];
    try {
      this.blocks.set(index, { end, turn, value: await this.load(index * SECONDS, end) });
    } catch {
      await sleep(2);
    }
    for (const each of this.blocks.keys()) if (Math.abs(each - here) > KEPT / 2) this.blocks.delete(each);
    this.busy = false;
  }

  /** Fetch everything again. What is held stays in view meanwhile. */
  renew() {
    this.turn++;
  }

  /** The last block of a running match grows. */
  lacks(index) {
    const block = this.blocks.get(index);
    return this.endOf(index) > Math.max(index * SECONDS, this.match.start, block?.turn === this.turn ? block.end : 0);
  }

  endOf(index) {
    return Math.min((index + 1) * SECONDS, this.match.end);
  }
}
