// Pages of figures, with no pitch. `stats` is set from outside, and holds the match up to the time shown.
import { byId, el } from "../shared/dom.js";
import { kph, metres, percent } from "../shared/numbers.js";
import { colourOf, titleOf } from "../shared/people.js";
import { placeCard, teamsOf } from "./card.js";

const READABLE = 250; // Milliseconds between changes of a figure.

export const cell = (name, value, properties = {}) => el("div", properties, el("small", {}, name), el("strong", {}, value));

/** Gives a function that puts what `make` returns on the plate, no more often than people can read. */
export function calmPlate() {
  let shown = -Infinity;
  return (make) => {
    if (performance.now() - shown < READABLE) return;
    shown = performance.now();
    byId("plate").replaceChildren(...make());
  };
}

class Plate {
  constructor(match, options, tall) {
    Object.assign(this, { options, stats: null, teams: teamsOf(match, options), show: calmPlate() });
    const layOut = () => (byId("plate").style.height = `${Math.floor(placeCard(options, tall) * tall)}px`);
    addEventListener("resize", layOut);
    layOut();
  }

  dress(match) {
    this.teams = teamsOf(match, this.options);
  }
}

export class PlayerPlate extends Plate {
  constructor(match, options) {
    super(match, options, 0.11);
  }

  isReady(frame) {
    return this.stats !== null && frame.tracks.some(({ id }) => id === this.options.id);
  }

  drawFrame(frame) {
    if (!this.isReady(frame)) return;
    const [person, figures] = [frame.tracks, this.stats.people].map((people) => people.find(({ id }) => id === this.options.id));
    const title = person.name && person.number !== null ? `${person.number}  ${person.name}` : titleOf(person);
    this.show(() => [
      cell(this.teams[person.team]?.name ?? "", title, { className: "who", style: { borderColor: colourOf(person, this) } }),
      cell("Speed", kph(person.speed ?? 0), { style: { flex: 1.25 } }),
      cell("Distance", metres(figures?.distance_m ?? 0)),
    ]);
  }
}

export class PossessionPlate extends Plate {
  constructor(match, options) {
    super(match, options, 0.13);
  }

  isReady() {
    return this.stats?.teams.a.possession != null;
  }

  drawFrame() {
    if (!this.isReady()) return;
    const first = Math.round(100 * this.stats.teams.a.possession) / 100;
    const sides = [first, 1 - first].map((share, index) => ({ share, ...this.teams["ab"[index]] }));
    const [left, right] = sides.map(({ share }) => el("strong", {}, percent(share)));
    const bar = el("div", { className: "bar" }, ...sides.map(({ share, colour }) => el("i", { style: { flexGrow: share, background: colour } })));
    const names = this.options.names && el("div", { className: "teams" }, ...sides.map(({ name }) => el("small", {}, name)));
    this.show(() => [el("div", { className: "versus" }, left, el("small", { className: "middle" }, "Possession"), right, bar, names)]);
  }
}
