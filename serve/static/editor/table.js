// The list of points with each one's error, and the verdict on them all.
import { byId, el } from "../shared/dom.js";

const FEWEST = 4;

function errorText(sheet, row) {
  const tone = sheet.toneOf(row);
  if (tone === "quiet") return "–";
  const error = sheet.fit.errors[row] === null ? "off the ground" : `${sheet.fit.errors[row].toFixed(2)} m`;
  return tone === "bad" ? `${error}, left out` : error;
}

function rowOf(sheet, point, row) {
  const cell = (...content) => el("td", {}, ...content);
  const metres = (column) =>
    el("input", {
      type: "number",
      step: "any",
      value: Number(point[column].toFixed(3)),
      ariaLabel: `${"xy"[column - 2]} of row ${row + 1}`,
      onchange: ({ target }) => sheet.change(row, Object.assign([...point], { [column]: Number(target.value) })),
    });
  return el(
    "tr",
    { ariaSelected: row === sheet.selected, onclick: ({ target }) => target.closest("input, button") || sheet.choose(row) },
    cell(row + 1),
    cell(metres(2)),
    cell(metres(3)),
    el("td", { className: "quiet" }, point.slice(0, 2).map(Math.round).join(", ")),
    el("td", { className: sheet.toneOf(row) }, errorText(sheet, row)),
    cell(el("button", { ariaLabel: `Remove row ${row + 1}`, onclick: () => sheet.remove(row) }, "×")),
  );
}

function verdictOn({ points, fit, camera }) {
  if (!points.length && camera.problem) return ["bad", camera.problem];
  if (points.length < FEWEST) return ["quiet", `${FEWEST - points.length} more needed. Spread ten or more over the picture to fit the lens too.`];
  return fit.problem ? ["bad", fit.problem] : ["warn", (fit.notes ?? []).join("; ")];
}

export function drawTable(sheet) {
  const [[className, textContent], { error }] = [verdictOn(sheet), sheet.fit];
  Object.assign(byId("verdict"), { className, textContent });
  byId("error").textContent = !sheet.isFitted ? "Fitting…" : error == null ? "" : `Median error on unseen points: ${error.toFixed(2)} m`;
  byId("points").replaceChildren(...sheet.points.map((point, row) => rowOf(sheet, point, row)));
  byId("points").children[sheet.selected]?.scrollIntoView({ block: "nearest" });
}
