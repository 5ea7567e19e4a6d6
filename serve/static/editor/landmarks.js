// The plan on which a landmark is chosen.
import { byId, freshContext, pointIn } from "../shared/dom.js";
import { distance, nearest } from "../shared/numbers.js";
import { Plan } from "../shared/plan.js";
import { disc, ring } from "../shared/strokes.js";
import { TONES } from "./sheet.js";

export function landmarkAt(setup, event) {
  const [plan, point] = [new Plan(setup, byId("plan")), pointIn(byId("plan"), event)];
  return nearest(setup.landmarks, (landmark) => distance(plan.toCanvas(landmark), point), 24);
}

export function drawLandmarks(setup, sheet) {
  const [context, plan] = [freshContext(byId("plan")), new Plan(setup, byId("plan"))];
  plan.draw(context);
  for (const landmark of setup.landmarks) {
    disc(context, plan.toCanvas(landmark), 4, "#0a0e13");
    ring(context, plan.toCanvas(landmark), 4, "#e9eef5", 1.2);
  }
  sheet.points.forEach((point, row) => disc(context, plan.toCanvas(point.slice(2)), 5, TONES[sheet.toneOf(row)]));
  const chosen = sheet.pending ?? sheet.points[sheet.selected]?.slice(2);
  if (chosen) ring(context, plan.toCanvas(chosen), 10, "#5cb3ff", 2.5);
}
