// The pitch from above. A click on a player shows their trail and heat map.
import { getJson, getPicture, matchPath } from "../shared/api.js";
import { byId, choices, freshContext, pointIn } from "../shared/dom.js";
import { frameBetween, momentsBefore } from "../shared/motion.js";
import { distance, nearest } from "../shared/numbers.js";
import { drawDots, drawTrails, isBall, isShown, placeOf } from "../shared/people.js";
import { Plan } from "../shared/plan.js";
import { ring } from "../shared/strokes.js";
import { Blocks } from "./blocks.js";

const [TRAIL, OWN_TRAIL] = [4, 12];
const VIEWS = [["positions", "Positions"], ["trails", "Trails"], ["heatmap", "Heat map"]];

export class PitchPanel {
  constructor(match, selection, facts) {
    Object.assign(this, { match, selection, frame: null, heat: null, facing: null, look: { teams: match.teams, labels: "id" } });
    let isChosen = false;
    byId("labels").onchange = () => ([this.look.labels, isChosen] = [byId("labels").value, true]);
    facts.watch(() => {
      const players = facts.stats?.people.filter(({ team }) => team) ?? [];
      const areMostRead = players.filter(({ number }) => number !== null).length > players.length / 2;
      if (!isChosen) byId("labels").value = this.look.labels = areMostRead ? "number" : "id";
    });
    this.blocks = new Blocks(match, (start, end) => getJson(matchPath(match.id, "/frames"), { start, end }));
    this.frameAt = (tick) => {
      const frames = this.blocks.at(tick / match.rate);
      return frames?.[tick - frames[0]?.frame];
    };
    const sides = [[null, "Both"], ...Object.entries(match.teams).map(([key, team]) => [key, team.name])];
    choices(byId("views"), VIEWS, (view) => selection.set({ view }))(selection.view);
    choices(byId("sides"), sides, (team) => selection.set({ team, id: null }))(selection.team);
    selection.watch(() => this.loadHeat());
    const canvas = byId("pitch");
    canvas.onclick = (event) => selection.click(this.personAt(event)?.id ?? null, event);
    canvas.onpointermove = (event) => (canvas.style.cursor = this.personAt(event) ? "pointer" : "");
  }

  /** The heat map is loaded again as a match grows or changes ends, with the old one `kept` meanwhile. */
  async loadHeat(kept = false) {
    const { view, team, id } = this.selection;
    const turn = (this.heatTurn = {});
    if (!kept) this.heat = null;
    if (view !== "heatmap" && id === null) return;
    const query = { team: id === null ? team : null, id, facing: this.facing, bare: true };
    const heat = await getPicture(matchPath(this.match.id, "/overlays/heatmap.png"), query).catch(() => null);
    if (turn === this.heatTurn) this.heat = heat;
  }

  get people() {
    return (this.frame?.tracks ?? []).filter((person) => !isBall(person) && isShown(person, { team: this.selection.team }));
  }

  personAt(event) {
    const point = pointIn(byId("pitch"), event);
    return nearest(this.people, (person) => distance(point, this.plan.toCanvas(placeOf(person))), 3 * this.plan.scale);
  }

  draw(time) {
    const { view, team, id, other } = this.selection;
    const context = freshContext(byId("pitch"));
    this.blocks.want(time, id === null ? TRAIL : OWN_TRAIL);
    this.frame = frameBetween(this.frameAt, time, this.match.rate);
    if (this.frame?.period && this.facing !== (this.facing = this.frame.period)) this.loadHeat(true);
    this.plan = new Plan(this.match, byId("pitch"));
    this.plan.draw(context, { heat: this.heat });
    context.globalAlpha = id === null && view !== "heatmap" ? 1 : 0.55;
    this.drawPeople(context, time, { team }, view === "trails" ? TRAIL : 0);
    context.globalAlpha = 1;
    if (other !== null) this.drawChosen(context, time, other, "#ffbe45");
    if (id !== null) this.drawChosen(context, time, id, "#ffffff");
    const isEmpty = time >= this.match.end || this.frame?.tracks.length === 0;
    byId("pitch-note").textContent = isEmpty && !this.heat ? "No tracks at this time" : "";
  }

  drawChosen(context, time, id, colour) {
    const [person] = this.drawPeople(context, time, { id }, OWN_TRAIL);
    if (person) ring(context, this.plan.toCanvas(placeOf(person)), 2.3 * this.plan.scale, colour, 2);
  }

  drawPeople(context, time, who, trail) {
    const shown = (people) => people.filter((person) => isShown(person, who));
    const now = shown(this.frame?.tracks ?? []);
    if (trail) drawTrails(context, this.plan, [...momentsBefore(this.frameAt, time, this.match.rate, trail).map(shown), now], this.look);
    drawDots(context, this.plan, now, this.look);
    return now;
  }
}
