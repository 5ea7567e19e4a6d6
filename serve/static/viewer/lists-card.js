// One card for three lists: ranked highlights, events from the tracks, and corrections.
import { byId, choices, el, swatch } from "../shared/dom.js";
import { clockText } from "../shared/numbers.js";
import { titleOf } from "../shared/people.js";

export const EVENT_NAMES = { goal: "Goal", shot: "Shot", offside_candidate: "Possibly offside", out: "Out", pass: "Pass" };

const SHORT_LIST = 200;

function highlightRows(facts, onEvent) {
  const ranked = facts.events.filter((event) => event.kind === "highlight").sort((a, b) => b.score - a.score);
  return ranked.map((event, rank) =>
    el(
      "button",
      { className: "row", onclick: () => onEvent(event) },
      el("strong", { className: "warn" }, rank + 1),
      `${clockText(event.start)} – ${clockText(event.end)}`,
      el("meter", { className: "push", value: event.score, title: `Score ${event.score?.toFixed(2)}` }),
    ),
  );
}

/** A whole match has too many passes to list, unless a person is chosen. */
function eventRows(match, facts, { id, team }, onEvent) {
  const isWanted = (event) => (id === null ? (event.kind !== "pass" || facts.events.length < SHORT_LIST) && (team ?? event.team) === event.team : event.id === id);
  return facts.events.filter((event) => event.kind in EVENT_NAMES && isWanted(event)).map((event) =>
    el(
      "button",
      { className: "row", onclick: () => onEvent(event) },
      clockText(event.start),
      event.team && swatch(match.teams[event.team].colour),
      el("strong", {}, event.completed === false ? "Pass, lost" : EVENT_NAMES[event.kind]),
      event.id && el("span", { className: "quiet cut" }, titleOf(facts.person(event.id), `id ${event.id}`)),
    ),
  );
}

export function showLists(match, { facts, selection }, onEvent, correctionRows) {
  const lists = {
    Highlights: [() => highlightRows(facts, onEvent), match.broadcast ? "None were found in the programme." : "This match has no indexed programme feed."],
    Events: [() => eventRows(match, facts, selection, onEvent), match.status === "running" ? "Events are found when the run finishes." : "None were found."],
    Corrections: [correctionRows, "None yet. Click a player, then Correct."],
  };
  let chosen;
  function show() {
    const [rows, none] = [lists[chosen][0](), lists[chosen][1]];
    byId("list").replaceChildren(...(rows.length ? rows : [el("p", { className: "quiet" }, none)]));
    byId("list-tabs").lastChild.classList.toggle("warn", facts.corrections.some(({ state }) => state === "unfit"));
  }
  const tabs = Object.keys(lists).map((name) => [name, name]);
  choices(byId("list-tabs"), tabs, (name) => ((chosen = name), show()))(match.broadcast ? "Highlights" : "Events");
  facts.watch(show);
  selection.watch(show);
}
