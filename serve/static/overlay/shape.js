// Each team's outline, width, depth and defensive line, as core/analysis/shapes.py measures them.
import { byId, freshContext } from "../shared/dom.js";
import { placeOf } from "../shared/people.js";
import { lines } from "../shared/strokes.js";
import { calmPlate, cell } from "./plates.js";
import { Stage } from "./stage.js";

const THROW_IN = 1;

/** The corners of the convex hull, in order. */
function hullOf(points) {
  const sorted = [...points].sort((a, b) => a[0] - b[0] || a[1] - b[1]);
  const turn = (a, b, c) => (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
  const half = (run) =>
    run.reduce((chain, point) => {
      while (chain.length > 1 && turn(chain.at(-2), chain.at(-1), point) <= 0) chain.pop();
      return [...chain, point];
    }, []);
  return [...half(sorted), ...half(sorted.reverse())];
}

export class ShapeStage extends Stage {
  constructor(match, options) {
    super(match, options, 0.1);
    Object.assign(this, { stats: null, show: calmPlate() });
  }

  isReady(frame) {
    return this.shapesIn(frame).length > 0;
  }

  shapesIn(frame) {
    const teams = this.stats?.periods.find(({ period }) => period === frame.period)?.teams;
    const isOn = (place) => place.every((along, axis) => Math.abs(along) < this.plan.half[axis] + THROW_IN);
    return this.sides.flatMap((key) => {
      const places = frame.tracks.filter(({ team, role }) => team === key && role === "player").map(placeOf).filter(isOn);
      if (!teams?.[key].attacks || places.length < 3) return [];
      const [[left, right], [near, far]] = [0, 1].map((axis) => [Math.min, Math.max].map((edge) => edge(...places.map((place) => place[axis]))));
      const [rear, forward] = teams[key].attacks === "right" ? [left, 1] : [right, -1];
      const figures = { Width: far - near, Depth: right - left, Line: this.plan.half[0] + forward * rear };
      return [{ places, rear, figures, colour: this.look.teams[key].colour }];
    });
  }

  drawFrame(frame) {
    const [context, shapes, plan] = [freshContext(byId("people")), this.shapesIn(frame), this.plan];
    for (const { places, rear, colour } of shapes) {
      lines(context, [hullOf(places).map((place) => plan.toCanvas(place))], colour, 0.3 * plan.scale);
      context.fillStyle = `${colour}40`;
      context.fill();
      context.setLineDash([1.5 * plan.scale, plan.scale]);
      lines(context, [[-1, 1].map((side) => plan.toCanvas([rear, side * plan.half[1]]))], colour, 0.35 * plan.scale, "butt");
      context.setLineDash([]);
    }
    super.drawFrame(frame, null, context);
    if (shapes.length) this.show(() => shapes.flatMap(cellsOf));
  }
}

const cellsOf = ({ figures, colour }) =>
  Object.entries(figures).map(([name, value], index) =>
    cell(name, `${Math.round(value)} m`, index ? {} : { className: "side", style: { borderColor: colour } }),
  );
