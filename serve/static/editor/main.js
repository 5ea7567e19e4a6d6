import { getJson } from "../shared/api.js";
import { byId, choices } from "../shared/dom.js";
import { drawLandmarks, landmarkAt } from "./landmarks.js";
import { PictureView } from "./picture.js";
import { Sheet } from "./sheet.js";
import { drawTable } from "./table.js";

const NUDGES = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const setup = await getJson("/api/setup");
const sheets = setup.cameras.map((camera, number) => new Sheet(camera, number, draw));
const view = new PictureView(setup.landmarks);
let sheet;

const say = (tone, text) => Object.assign(byId("saved"), { className: `push cut ${tone}`, textContent: text, title: text });

function draw() {
  const place = sheet.pending?.map((value) => Number(value.toFixed(2))).join(", ");
  byId("step").textContent = place ? `Now click (${place}) in the picture` : "Click a landmark on the plan";
  byId("undo").disabled = !sheet.earlier.length;
  byId("save").disabled = !sheet.isFitted || Boolean(sheet.fit.problem);
  if (!sheet.isSaved) say("warn", "Not saved");
  drawLandmarks(setup, sheet);
  drawTable(sheet);
  view.draw();
}

function open(chosen) {
  sheet = chosen;
  Object.assign(byId("moment"), { value: 0, max: Math.max(sheet.camera.duration - 0.5, 0) });
  say("quiet", sheet.camera.file);
  view.open(sheet);
  sheet.refit();
  draw();
}

function onKey(event) {
  const [row, nudge] = [sheet.selected, NUDGES[event.key]];
  if (event.target.closest("input")) return;
  if (event.key === "z" && (event.ctrlKey || event.metaKey)) sheet.undo();
  else if (event.key === "Escape") sheet.choose(null);
  else if (row !== null && ["Delete", "Backspace"].includes(event.key)) sheet.remove(row);
  else if (row !== null && nudge) sheet.change(row, sheet.points[row].map((value, axis) => value + (nudge[axis] ?? 0) * (event.shiftKey ? 5 : 0.5)));
  else return;
  event.preventDefault();
}

byId("name").textContent = setup.name;
byId("plan").onclick = (event) => {
  const landmark = landmarkAt(setup, event);
  sheet.choose(landmark && sheet.rowAt(landmark), landmark);
};
byId("moment").onchange = ({ target }) => view.load(target.value);
byId("whole").onclick = () => view.showWhole();
byId("undo").onclick = () => sheet.undo();
byId("save").onclick = async () => say("good", await sheet.save());
addEventListener("keydown", onKey);
addEventListener("unhandledrejection", ({ reason }) => say("bad", reason.message));
addEventListener("beforeunload", (event) => sheets.every((each) => each.isSaved) || event.preventDefault());
choices(byId("cameras"), sheets.map((each) => [each, each.camera.name]), open)(sheets[0]);
