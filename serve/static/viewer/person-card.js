import { byId, choices, el } from "../shared/dom.js";
import { clockText, kph, metres, percent } from "../shared/numbers.js";
import { colourOf, titleOf } from "../shared/people.js";
import { inkOn } from "../shared/strokes.js";

const note = (text) => el("p", { className: "quiet" }, text);

function heading(person, match) {
  const colour = colourOf(person, match);
  const team = person.team === undefined ? null : (match.teams[person.team]?.name ?? "No team");
  const about = [person.name && person.role === "goalkeeper" && "Goalkeeper", team].filter(Boolean).join(" · ");
  return el(
    "div",
    { className: "row" },
    el("span", { className: "badge", style: { background: colour, color: inkOn(colour) } }, person.number),
    el("div", {}, el("strong", { className: "cut" }, `${titleOf(person)}, id ${person.id}`), el("small", { className: "quiet cut" }, about)),
  );
}

function figures(person) {
  const pairs = [
    ["Distance", metres(person.distance_m)],
    ["Top speed", person.top_speed === null ? "–" : kph(person.top_speed)],
    ["Sprints", person.sprints],
    ["Tracked", clockText(person.seconds)],
    ["Seen", percent(person.coverage)],
    ["Passes", person.passes === null ? "–" : `${person.passes_completed}/${person.passes}`],
  ];
  return el("dl", {}, ...pairs.map(([name, value]) => el("div", {}, el("dt", {}, name), el("dd", {}, value))));
}

export function showPerson(match, selection, facts) {
  let tab;
  function show() {
    const { id } = selection;
    byId("deselect").hidden = id === null;
    byId("correct").hidden = id === null || tab !== "correct";
    byId("person").hidden = !byId("correct").hidden;
    if (id === null) return byId("person").replaceChildren(note("Click a player on the pitch or in the video, to see their figures or to correct them."));
    const person = facts.person(id);
    byId("person").replaceChildren(heading(person, match), "seconds" in person ? figures(person) : note(facts.stats ? "No figures." : "Loading…"));
  }
  choices(byId("person-tabs"), [["figures", "Player"], ["correct", "Correct"]], (picked) => ((tab = picked), show()))("figures");
  byId("deselect").onclick = () => selection.set({ id: null });
  selection.watch(show);
  facts.watch(show);
}
