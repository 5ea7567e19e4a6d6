// A camera's video with its boxes, or the programme.
import { getJson, matchPath } from "../shared/api.js";
import { byId, choices, freshContext, pointIn } from "../shared/dom.js";
import { distance, nearest } from "../shared/numbers.js";
import { colourOf, isBall } from "../shared/people.js";
import { FONT, inkOn, label, ring } from "../shared/strokes.js";
import { Blocks } from "./blocks.js";
import { ClipFeeder } from "./clips.js";

const ROLE_TAGS = { goalkeeper: "GK", referee: "REF" };

function drawBall(context, [left, top, width, height]) {
  context.globalAlpha = 1;
  for (const [colour, thickness] of [["#141414", 3], ["#ffffff", 1.4]]) {
    ring(context, [left + width / 2, top + height / 2], Math.max(width, height) / 2 + 4, colour, thickness);
  }
}

export class VideoPanel {
  constructor(match, footage, { transport, selection, facts }) {
    Object.assign(this, { match, transport, selection, facts, shown: [] });
    // A camera that gave boxes only still has those to show.
    const cameras = Object.keys(match.cameras).map((camera) => footage.find((each) => each.camera === camera) ?? { camera, boxesOnly: true });
    this.sources = [...cameras, ...footage.filter((each) => each.camera === null)];
    this.pick = choices(byId("sources"), this.sources.map((each) => [each, each.camera ?? "Programme"]), (each) => this.open(each));
    this.pick(this.sources[0]);
    byId("hear").onchange = () => (byId("video").muted = !byId("hear").checked);
    byId("boxes").onclick = (event) => this.onClick(event);
  }

  showProgramme() {
    const programme = this.sources.find((each) => each.camera === null && !each.problem);
    if (programme && programme !== this.source) this.pick(programme);
  }

  open(source) {
    const [video, plays] = [byId("video"), !source.problem && !source.boxesOnly];
    this.feeder?.stop();
    this.transport.attach(null);
    video.pause();
    Object.assign(this, { source, feeder: plays ? new ClipFeeder(video, matchPath(this.match.id, "/video.mp4"), source) : null });
    if (plays) this.transport.attach(video);
    this.boxes = source.camera === null ? null : new Blocks(this.match, (start, end) => this.loadBoxes(source.camera, start, end));
    [video.hidden, byId("boxes-label").hidden, byId("sound-label").hidden] = [!plays, !this.boxes, !source.sound];
  }

  /** Grouped by frame. Blocks overlap, so that the nearest frame is always in the same one. */
  async loadBoxes(camera, start, end) {
    const frames = new Map();
    for (const box of await getJson(matchPath(this.match.id, "/boxes"), { camera, start: Math.max(start - 0.2, 0), end: end + 0.2 })) {
      frames.has(box.frame) ? frames.get(box.frame).push(box) : frames.set(box.frame, [box]);
    }
    return [...frames.values()];
  }

  draw(time) {
    const waits = this.feeder && (byId("video").seeking || byId("video").readyState < 2);
    this.feeder?.want(time, this.transport.playing, this.transport.end);
    this.boxes?.want(time);
    const problem = this.source.problem || (this.source.boxesOnly && "this camera gave boxes only") || this.feeder?.problem;
    byId("video-note").textContent = problem ? `No picture: ${problem}.` : waits ? "Loading video…" : "";
    const pictured = Math.floor(time * 25 + 1e-3) / 25;
    const boxes = nearest(this.boxes?.at(pictured) ?? [], (frame) => Math.abs(frame[0].time - pictured), 0.2);
    this.shown = boxes && !waits && byId("show-boxes").checked ? boxes.map((box) => ({ box, place: this.placeOf(box) })) : [];
    const context = freshContext(byId("boxes"));
    for (const each of this.shown) isBall(each.box) ? drawBall(context, each.place) : this.drawBox(context, each);
  }

  /** The video is scaled to fit, and centred. */
  placeOf(box) {
    const [{ clientWidth, clientHeight }, [width, height]] = [byId("boxes"), this.match.cameras[this.source.camera].size];
    const scale = Math.min(clientWidth / width, clientHeight / height);
    const [left, top] = [(clientWidth - width * scale) / 2, (clientHeight - height * scale) / 2];
    return [left + box.left * scale, top + box.top * scale, box.width * scale, box.height * scale];
  }

  drawBox(context, { box, place: [left, top, width, height] }) {
    const [colour, chosen, text] = [colourOf(box, this.match), [this.selection.id, this.selection.other].includes(box.id), this.tagOf(box)];
    context.globalAlpha = this.selection.id === null || chosen ? 1 : 0.35;
    Object.assign(context, { strokeStyle: colour, fillStyle: colour, lineWidth: chosen ? 2 : 1.2 });
    context.strokeRect(left - 1, top - 1, width + 2, height + 2);
    context.font = `700 9px ${FONT}`;
    const tag = context.measureText(text).width + 5;
    context.beginPath();
    context.roundRect(left + (width - tag) / 2, top - 15, tag, 12, 3);
    context.fill();
    label(context, text, [left + width / 2, top - 9], 9, inkOn(colour));
  }

  /** As core/drawing/camera_view.py labels a box. */
  tagOf({ id, role }) {
    const [{ name, number }, labels] = [this.facts.person(id), byId("labels").value];
    if (labels === "name" && name) return name;
    return [id, labels !== "id" && number !== null && `#${number}`, ROLE_TAGS[role]].filter(Boolean).join(" ");
  }

  onClick(event) {
    const [point, people] = [pointIn(byId("boxes"), event), this.shown.filter(({ box }) => !isBall(box))];
    const away = ({ place: [left, top, width, height] }) => distance(point, [left + width / 2, top + height / 2]) - height / 2;
    this.selection.click(nearest(people, away, 14)?.box.id ?? null, event);
  }
}
