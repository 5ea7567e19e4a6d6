// Lanes of crowd level, highlights, replays, events, possession and camera gaps, to click and drag along.
import { byId, el, freshContext, pointIn } from "../shared/dom.js";
import { clamp, clockText } from "../shared/numbers.js";
import { EVENT_NAMES } from "./lists-card.js";

const RULER_STEPS = [1, 2, 5, 10, 30, 60, 120, 300, 600, 900, 1800, 3600, 14400];
const LEAST_TICK_PIXELS = 70;
const NAMES = { crowd: "Crowd event", replay: "Replay", highlight: "Highlight", ...EVENT_NAMES };

export class Timeline {
  constructor(match, sound, { facts, transport }, onEvent) {
    Object.assign(this, { match, sound, facts, transport, onEvent });
    facts.watch(() => (this.shape = null));
    const holder = byId("timeline");
    const scrub = (event) => transport.seek(match.start + (this.length * pointIn(holder, event)[0]) / holder.clientWidth);
    holder.onpointerdown = (event) => {
      if (event.target.closest("button")) return;
      holder.setPointerCapture(event.pointerId);
      scrub(event);
    };
    holder.onpointermove = (event) => holder.hasPointerCapture(event.pointerId) && scrub(event);
  }

  get length() {
    return Math.max(this.transport.end - this.match.start, 1e-3);
  }

  share(time) {
    return clamp((time - this.match.start) / this.length, 0, 1);
  }

  draw(time) {
    const shape = `${byId("timeline").clientWidth} ${this.length}`;
    if (shape !== this.shape) this.layOut();
    this.shape = shape;
    byId("playhead").style.left = `${100 * this.share(time)}%`;
    Object.assign(byId("timeline"), { ariaValueNow: time.toFixed(2), ariaValueMax: this.transport.end, ariaValueText: clockText(time) });
  }

  layOut() {
    const [crowd, possession] = [0, 1].map(() => el("canvas", { className: "fill" }));
    const broadcast = [
      ["Crowd", 38, [crowd, ...this.events("crowd")]],
      ["Highlights", 14, this.events("highlight")],
      ["Replays", 14, this.events("replay")],
    ];
    const cameras = Object.keys(this.match.cameras).length ? [["Tracks", 14, this.tracked()]] : [];
    const play = [
      ["Events", 14, ["offside_candidate", "shot", "goal"].flatMap((kind) => this.events(kind))],
      ["Possession", 14, this.facts.possession.length ? [possession] : []],
    ].filter(([, , parts]) => parts.length);
    const lanes = [["", 16, this.ruler()], ...(this.match.broadcast ? broadcast : []), ...play, ...cameras];
    const style = (height) => ({ height: `${height}px` });
    byId("lane-names").replaceChildren(...lanes.map(([name, height]) => el("div", { style: style(height) }, name)));
    byId("lanes").replaceChildren(
      ...lanes.map(([name, height, parts]) => el("div", { className: name ? "lane" : "lane ruler", style: style(height) }, ...parts)),
    );
    if (this.match.broadcast) this.drawCrowd(crowd);
    this.drawPossession(possession);
  }

  drawPossession(canvas) {
    const [context, { clientWidth: width, clientHeight: height }] = [freshContext(canvas), canvas];
    for (const { start, end, team } of this.facts.possession) {
      context.fillStyle = this.match.teams[team].colour;
      context.fillRect(width * this.share(start), team === "a" ? 0 : height / 2, width * (this.share(end) - this.share(start)), height / 2);
    }
  }

  stretch(tag, kind, { start, end }, name, properties = {}) {
    const style = { left: `${100 * this.share(start)}%`, width: `${100 * (this.share(end) - this.share(start))}%` };
    const title = `${name}, ${clockText(start)} to ${clockText(end)}`;
    return el(tag, { className: `stretch ${kind}`, style, title, ariaLabel: title, ...properties });
  }

  events(kind) {
    const own = this.facts.events.filter((event) => event.kind === kind);
    return own.map((event) => this.stretch("button", kind, event, NAMES[kind], { onclick: () => this.onEvent(event) }));
  }

  tracked() {
    const periods = this.match.periods.map((period, index) => this.stretch("div", "tracked", period, `Period ${index + 1}`));
    const gaps = Object.entries(this.match.cameras).flatMap(([name, camera]) =>
      camera.gaps.map((gap) => this.stretch("div", "gap", gap, `No picture from ${name}`)),
    );
    return [...(periods.length ? periods : [this.stretch("div", "tracked", this.match, "Tracked")]), ...gaps];
  }

  ruler() {
    const least = (this.length * LEAST_TICK_PIXELS) / Math.max(byId("timeline").clientWidth, 100);
    const step = RULER_STEPS.find((each) => each >= least) ?? this.length;
    const ticks = [];
    for (let time = Math.ceil(this.match.start / step) * step; time < this.transport.end - least / 2; time += step) {
      ticks.push(el("span", { style: { left: `${100 * this.share(time)}%` } }, clockText(time)));
    }
    return ticks;
  }

  /** The loudest second in each bar, so that a short roar shows in a whole match. */
  drawCrowd(canvas) {
    const [context, { clientWidth: width, clientHeight: height }] = [freshContext(canvas), canvas];
    const bars = new Float32Array(Math.max(Math.floor(width / 4), 1));
    for (const { time, level } of this.sound) {
      const [first, end] = [time, time + 1].map((edge) => Math.floor(this.share(edge) * bars.length));
      for (let bar = first; bar < Math.max(end, first + 1); bar++) bars[bar] = Math.max(bars[bar], level);
    }
    bars.forEach((level, bar) => {
      const tall = Math.max(level * (height - 4), 1);
      context.fillStyle = `rgba(53, 224, 138, ${0.3 + 0.6 * level})`;
      context.fillRect((bar * width) / bars.length, height - tall, 3, tall);
    });
  }
}
