import { byId, el } from "../shared/dom.js";
import { clockText } from "../shared/numbers.js";

export function showHighlights(match, events, onEvent) {
  const ranked = events.filter((event) => event.kind === "highlight").sort((a, b) => b.score - a.score);
  const rows = ranked.map((event, rank) =>
    el(
      "button",
      { className: "row", onclick: () => onEvent(event) },
      el("strong", { className: "warn" }, rank + 1),
      `${clockText(event.start)} – ${clockText(event.end)}`,
      el("meter", { className: "push", value: event.score, title: `Score ${event.score?.toFixed(2)}` }),
    ),
  );
  const none = match.broadcast ? "None were found in the programme." : "This match has no indexed programme feed.";
  byId("highlights").replaceChildren(...(rows.length ? rows : [el("p", { className: "quiet" }, none)]));
}
