// Each camera's health: what it sees, how well it is placed, and whether it has a picture now.
import { byId, el, freshContext } from "../shared/dom.js";
import { percent } from "../shared/numbers.js";
import { Plan } from "../shared/plan.js";
import { lines } from "../shared/strokes.js";

const POOR_METRES = 1;

function facts(camera) {
  const lost = camera.gaps.reduce((sum, gap) => sum + gap.end - gap.start, 0);
  const error = camera.calibration_error_m === null ? "unchecked" : `±${camera.calibration_error_m.toFixed(2)} m`;
  const rejected = camera.rejected_points.length;
  return [camera.size.join("×"), camera.position && error, lost && `${lost.toFixed(1)} s lost`, rejected && `${rejected} points left out`];
}

function verdict(camera, time) {
  if (camera.gaps.some((gap) => gap.start <= time && time < gap.end)) return ["bad", "No picture"];
  if (time < (camera.start ?? 0) - 0.5 || time > (camera.end ?? Infinity) + 0.5) return ["quiet", "Not filming"];
  if (!camera.position) return ["warn", "Not placed"];
  if (camera.boxes === 0) return ["bad", "Sees nobody"];
  return camera.calibration_error_m > POOR_METRES ? ["warn", "Check points"] : ["good", "OK"];
}

function drawFootprint(canvas, match, camera) {
  const [context, plan] = [freshContext(canvas), new Plan(match, canvas)];
  const onPlan = (paths) => paths.map((path) => path.map((point) => plan.toCanvas(point)));
  lines(context, onPlan(camera.footprint ?? []), "transparent", 1);
  context.fillStyle = "#35e08a66";
  context.fill();
  lines(context, onPlan(match.lines), "#8f9caf", 0.5);
}

export class CamerasCard {
  constructor(match) {
    const warnings = [match.problem, ...match.warnings].filter(Boolean).map((text) => el("small", { className: "warn" }, text));
    this.rows = Object.entries(match.cameras).map(([name, camera]) => {
      const [canvas, state, text] = [el("canvas"), el("small"), facts(camera).filter(Boolean).join(" · ")];
      const about = el("div", {}, el("strong", { className: "cut" }, name), el("small", { className: "quiet" }, text));
      return { camera, canvas, state, row: el("div", { className: "row" }, canvas, about, state) };
    });
    const none = this.rows.length ? [] : [el("p", { className: "quiet" }, "This result has no fixed cameras.")];
    byId("cameras").replaceChildren(...this.rows.map(({ row }) => row), ...none, ...warnings);
    for (const { canvas, camera } of this.rows) drawFootprint(canvas, match, camera);
  }

  draw(time, frame) {
    for (const { camera, state } of this.rows) {
      const [tone, text] = verdict(camera, time);
      if (state.textContent !== text) Object.assign(state, { className: `push ${tone}`, textContent: text });
    }
    byId("coverage").textContent = frame?.coverage ? `${percent(frame.coverage)} of the pitch` : "";
  }
}
