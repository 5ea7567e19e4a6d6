// Every team's and person's figures, for the match or one period, and the report to take away.
import { matchPath, request } from "../shared/api.js";
import { byId, choices, el, swatch } from "../shared/dom.js";
import { clockText, kph, metres, percent } from "../shared/numbers.js";
import { colourOf, titleOf } from "../shared/people.js";

const ZONES = ["walking", "jogging", "running", "high_speed", "sprinting"];
const tenths = (value) => `${value.toFixed(1)} m`;
// A heading, the key that it sorts by, and how its value reads.
const SHARED = [
  ["Distance", "distance_m", metres],
  ["By speed", "high_speed_m", (_, row) => zoneBar(row)],
  ["Top speed", "top_speed", kph],
  ["Sprints", "sprints", String],
  ["Passes", "passes", (passes, row) => `${row.passes_completed}/${passes}`],
  ["Shots", "shots", String],
  ["Goals", "goals", String],
];
const OF_TEAMS = [["Possession", "possession", percent], ["Width", "width_m", tenths], ["Depth", "depth_m", tenths], ["Line", "line_m", tenths], ...SHARED];
const OF_PEOPLE = [["Id", "id", String], ["No.", "number", String], ["Tracked", "seconds", clockText], ["Seen", "coverage", percent], ...SHARED];

function zoneBar(row) {
  const part = (zone) => el("i", { className: zone, title: `${zone.replace("_", " ")}: ${metres(row[`${zone}_m`])}`, style: { flexGrow: row[`${zone}_m`] } });
  return el("div", { className: "zones" }, ...ZONES.map(part));
}

function table(columns, rows, { title, onRow, onSort }) {
  const heading = ([text, key]) => el("th", {}, onSort ? el("button", { onclick: () => onSort(key) }, text) : text);
  const cells = (row) => columns.map(([, key, text]) => el("td", {}, row[key] === null ? "–" : text(row[key], row)));
  const line = (row) => el("tr", { onclick: onRow && (() => onRow(row)) }, el("td", {}, ...title(row)), ...cells(row));
  return el("table", {}, el("tr", {}, el("th"), ...columns.map(heading)), ...rows.map(line));
}

async function saveReport(match) {
  const href = URL.createObjectURL(await (await request(matchPath(match.id, "/report.html"))).blob());
  el("a", { href, download: `${match.id}.html` }).click();
  URL.revokeObjectURL(href);
}

export function showStatistics(match, { facts, selection }) {
  const dialog = byId("statistics");
  let [period, sortedBy] = [null, "distance_m"];
  function show() {
    if (!dialog.open) return;
    const sheet = period === null ? facts.stats : facts.stats?.periods.find((each) => each.period === period);
    if (!sheet) return byId("tables").replaceChildren(el("p", { className: "quiet" }, facts.stats ? "No tracks in this period." : "Loading…"));
    const sign = ["id", "number"].includes(sortedBy) ? 1 : -1;
    const people = [...sheet.people].sort((a, b) => sign * ((a[sortedBy] ?? sign * 1e9) - (b[sortedBy] ?? sign * 1e9)));
    const teams = Object.entries(sheet.teams).map(([key, team]) => ({ ...team, ...match.teams[key] }));
    byId("tables").replaceChildren(
      table(OF_TEAMS, teams, { title: (team) => [swatch(team.colour), team.name] }),
      table(OF_PEOPLE, people, {
        title: (person) => [swatch(colourOf(person, match)), titleOf(person)],
        onRow: ({ id }) => (selection.set({ id }), dialog.close()),
        onSort: (key) => ((sortedBy = key), show()),
      }),
    );
  }
  const periods = match.periods.length > 1 ? match.periods.map((_, index) => [index + 1, `Period ${index + 1}`]) : [];
  choices(byId("periods"), [[null, "Match"], ...periods], (picked) => ((period = picked), show()))(null);
  byId("open-statistics").onclick = () => (dialog.showModal(), show());
  byId("close-statistics").onclick = () => dialog.close();
  byId("report").onclick = () => saveReport(match);
  facts.watch(show);
}
