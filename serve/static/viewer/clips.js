// Feeds a video element with clips that the server encodes on demand, placed on the match clock.
import { request, sleep } from "../shared/api.js";

const FPS = 25;
const PADDING = 1; // A decoder holds back its last frames until more follow.
const once = (target, name) => new Promise((heard) => target.addEventListener(name, heard, { once: true }));

export class ClipFeeder {
  constructor(video, path, footage) {
    Object.assign(this, { video, path, footage, buffer: null, loading: null, problem: "" });
    this.source = new MediaSource();
    video.src = URL.createObjectURL(this.source);
    this.ready = once(this.source, "sourceopen").then(() => {
      URL.revokeObjectURL(video.src);
      this.source.duration = 2 * 86400;
      this.buffer = this.source.addSourceBuffer(`video/mp4; codecs="avc1.42E028${footage.sound ? ", mp4a.40.2" : ""}"`);
    });
  }

  stop() {
    this.buffer = null;
    this.loading?.controller.abort();
  }

  /** Called for every frame. A paused viewer asks for little, since each second costs the server. */
  want(time, playing, end) {
    if (!this.buffer) return;
    const held = this.heldUntil(time);
    if (this.loading) {
      const isComing = time >= this.loading.start && time < (this.heldUntil(this.loading.start) ?? this.loading.start) + 2;
      if (held === null && !isComing) this.loading.controller.abort();
      return;
    }
    const start = Math.floor((held ?? time) * FPS + 1e-3) / FPS;
    if (start - time < (playing ? 8 : 0.5) && start < end + PADDING / 2) {
      this.load(start, Math.min(start + (playing ? 12 : 2), Math.ceil(end) + PADDING));
    }
  }

  heldUntil(time) {
    const ranges = this.buffer.buffered;
    for (let index = 0; index < ranges.length; index++) {
      if (ranges.start(index) <= time + 0.005 && time <= ranges.end(index)) return ranges.end(index);
    }
    return null;
  }

  async load(start, end) {
    const [buffer, controller] = [this.buffer, new AbortController()];
    this.loading = { start, controller };
    try {
      const reply = await request(this.path, { camera: this.footage.camera, start, end }, { signal: controller.signal });
      buffer.abort(); // Forgets half a fragment, which a clip that was cut short leaves.
      buffer.timestampOffset = start;
      const reader = reply.body.getReader();
      for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
        buffer.appendBuffer(piece.value);
        await once(buffer, "updateend");
        this.problem = "";
      }
    } catch (error) {
      if (!controller.signal.aborted) {
        this.problem = error.message;
        await sleep(2);
      }
    }
    this.loading = null;
  }
}
