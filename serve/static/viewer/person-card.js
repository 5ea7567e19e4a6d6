import { getJson, matchPath } from "../shared/api.js";
import { byId, el } from "../shared/dom.js";
import { clockText, percent } from "../shared/numbers.js";
import { colourOf } from "../shared/people.js";
import { inkOn } from "../shared/strokes.js";

const metres = (value) => (value < 1000 ? `${Math.round(value)} m` : `${(value / 1000).toFixed(2)} km`);
const note = (text) => el("p", { className: "quiet" }, text);

function heading(person, match) {
  const colour = colourOf(person, match);
  const role = person.role[0].toUpperCase() + person.role.slice(1);
  const name = person.number === null ? `${role}, id ${person.id}` : `${role}, number ${person.number}`;
  return el(
    "div",
    { className: "row" },
    el("span", { className: "badge", style: { background: colour, color: inkOn(colour) } }, person.id),
    el("div", {}, el("strong", {}, name), el("small", { className: "quiet cut" }, match.teams[person.team]?.name ?? "No team")),
  );
}

function figures(person) {
  const pairs = [
    ["Distance", metres(person.distance_m)],
    ["Top speed", person.top_speed === null ? "–" : `${(3.6 * person.top_speed).toFixed(1)} km/h`],
    ["Tracked", clockText(person.seconds)],
    ["In sight", percent(person.observed)],
  ];
  return el("dl", {}, ...pairs.map(([name, value]) => el("div", {}, el("dt", {}, name), el("dd", {}, value))));
}

export function showPerson(match, selection) {
  byId("deselect").onclick = () => selection.set({ id: null });
  selection.watch(async () => {
    const { id } = selection;
    byId("deselect").hidden = id === null;
    if (id === null) return byId("person").replaceChildren(note("Click a player on the pitch or in the video for their trail, heat map and figures."));
    const person = (await getJson(matchPath(match.id, "/stats"))).people.find((each) => each.id === id);
    if (id !== selection.id) return;
    byId("person").replaceChildren(...(person ? [heading(person, match), figures(person)] : [note(`Id ${id} has no figures.`)]));
  });
}
