// The match as it reaches one page: frames, the time to show, and the operator's switch.
import { matchPath, withQuery } from "../shared/api.js";
import { Playhead } from "./playhead.js";
import { LastingSocket } from "./socket.js";

export class Feed {
  /** With a `still` time it stands there, and only listens for the operator. */
  constructor(match, options, still) {
    // A heat map's `start` says what it covers, not where to play from.
    const start = options.view === "heatmap" ? null : options.start;
    Object.assign(this, { match, options, still, start, visible: !options.hidden, cued: false });
    Object.assign(this, { frames: new Map(), newest: -Infinity, playhead: new Playhead(), latest: null });
    this.frameAt = (tick) => this.frames.get(tick);
    this.socket = new LastingSocket(() => this.url(), (message) => this.take(message));
  }

  timeAt(now) {
    return this.latest && (this.still ?? this.playhead.at(now));
  }

  /** Where playing stops, as far as that is known. */
  get end() {
    return Math.min(this.options.end ?? Infinity, this.latest.status === "running" ? Infinity : this.latest.end);
  }

  /** `since` is when that was, by the server's clock. */
  playFrom(start, since = null) {
    Object.assign(this, { start, since, still: null, newest: -Infinity });
    this.frames.clear();
    this.playhead.reset();
    this.socket.connect();
  }

  add(frames) {
    for (const frame of frames) this.frames.set(frame.frame, frame);
    this.newest = Math.max(this.newest, frames.at(-1)?.time ?? -Infinity);
  }

  /** After a lost connection it asks for the time that it has reached, not for the beginning. */
  url() {
    const { delay, trail, token } = this.options;
    const reached = this.playhead.at(performance.now());
    return withQuery(matchPath(this.match.id, "/live"), {
      start: reached === null ? this.start : Math.min(Math.max(reached + delay, 0), 86400),
      since: reached === null ? this.since : null,
      follow: this.start == null,
      history: delay + trail,
      frames: this.still === null,
      token,
    });
  }

  take(message) {
    const [now, before] = [performance.now(), this.latest?.overlays[this.options.view]];
    const order = message.overlays[this.options.view];
    this.latest = message;
    this.visible = order.visible ?? this.visible;
    if (before && order.changed !== before.changed && this.options.view !== "heatmap") {
      if (order.time !== null) {
        this.cued = true;
        // From the moment of the order, however long that took to come, and with no delay to match the programme.
        return this.playFrom(order.time + this.options.delay, order.changed);
      }
      // Shown with no time, a running match must be live again.
      if (this.cued && order.visible && message.status === "running") {
        this.cued = false;
        return this.playFrom(this.options.start);
      }
    }
    if (this.still !== null) return;
    this.add(message.frames);
    this.playhead.aim(message.clock - Math.max(this.options.delay, message.lag), now);
    const oldest = Math.min(this.playhead.at(now), this.newest) - this.options.trail - 2;
    for (const [tick, frame] of this.frames) if (frame.time < oldest) this.frames.delete(tick);
  }
}
