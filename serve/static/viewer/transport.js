// The viewer's one clock. While a video is attached its time is the video's, so nothing can drift from the picture.
import { byId } from "../shared/dom.js";
import { clamp, clockText } from "../shared/numbers.js";

const STEPS = { ArrowLeft: -5, ArrowRight: 5, ",": -0.04, ".": 0.04 };
const BEHIND_LIVE = 8;

export class Transport {
  constructor(match) {
    Object.assign(this, { match, video: null, playing: false, last: 0 });
    this.time = match.start;
    byId("play").onclick = () => this.play(!this.playing);
    byId("speed").onchange = () => this.play(this.playing);
    Object.assign(byId("go-live"), { hidden: !this.isLive, onclick: () => this.goLive() });
    addEventListener("keydown", (event) => this.onKey(event));
    if (this.isLive) this.goLive();
  }

  get isLive() {
    return this.match.status === "running";
  }

  /** The programme may outlast the cameras. */
  get end() {
    return Math.max(this.match.end, this.match.broadcast?.end ?? 0);
  }

  attach(video) {
    this.video = video;
    this.seek(this.time);
    this.play(this.playing);
  }

  seek(time) {
    this.time = clamp(time, this.match.start, Math.max(this.end - 0.001, this.match.start));
    if (this.video) this.video.currentTime = this.time;
  }

  play(playing) {
    if (playing && !this.isLive && this.time > this.end - 0.05) this.seek(this.match.start);
    this.playing = playing;
    byId("play").setAttribute("aria-label", playing ? "Pause" : "Play");
    if (this.video) this.video.playbackRate = Number(byId("speed").value);
  }

  goLive() {
    this.seek(this.match.end - BEHIND_LIVE);
    this.play(true);
  }

  advance(now) {
    const [video, elapsed] = [this.video, Math.min((now - this.last) / 1000, 1)];
    const runs = this.playing && this.time < this.end - 0.002;
    this.last = now;
    if (video && runs === video.paused) runs ? video.play().catch(() => {}) : video.pause();
    const time = video ? video.currentTime : this.time + runs * elapsed * Number(byId("speed").value);
    this.time = clamp(time, this.match.start, Math.max(this.end - 0.001, this.match.start));
    if (this.playing && !runs && !this.isLive) this.play(false);
    byId("clock").textContent = clockText(this.time);
    byId("length").textContent = `/ ${clockText(this.end)}`;
  }

  onKey(event) {
    if (event.target.closest("input, select, dialog") || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key in STEPS) this.seek(this.time + STEPS[event.key]);
    else if (event.key === " " && !event.target.closest("button")) this.play(!this.playing);
    else return;
    event.preventDefault();
  }
}
