// A page that shows the pitch, and the people on it.
import { byId, el, freshContext } from "../shared/dom.js";
import { drawDots, drawTrails, isShown } from "../shared/people.js";
import { BORDER, Plan, RUN_OFF, planAspect } from "../shared/plan.js";
import { LINE, placeCard, teamsOf } from "./card.js";

export class Stage {
  /** `plateHeight` is the room to leave below the pitch, as a share of the width. */
  constructor(match, options, plateHeight = 0) {
    Object.assign(this, { match, options, plateHeight, heat: null });
    addEventListener("resize", () => this.layOut());
    this.dress(match);
  }

  /** Called again when colours or names change. */
  dress(match) {
    const { options } = this;
    this.look = { teams: teamsOf(match, options), labels: options.labels };
    this.sides = Object.keys(this.look.teams).filter((key) => (options.team ?? key) === key);
    const teams = options.id == null ? this.sides.map((key) => this.look.teams[key]) : [];
    const titles = match.names[options.id] ? [{ name: match.names[options.id], colour: "#ffffff" }] : teams;
    if (options.names) byId("names").replaceChildren(...titles.map(({ name, colour }) => el("span", { style: { borderColor: colour } }, name)));
    this.layOut();
  }

  isReady() {
    return this.options.view !== "heatmap" || this.heat !== null;
  }

  layOut() {
    const [aspect, names] = [planAspect(this.match.pitch), byId("names").childElementCount ? LINE : 0];
    const width = placeCard(this.options, 1 / aspect + names + this.plateHeight);
    byId("plan").style.height = `${Math.floor(width / aspect)}px`;
    byId("plate").style.height = `${Math.floor(width * this.plateHeight)}px`;
    this.plan = new Plan(this.match, byId("pitch"));
    byId("names").style.margin = byId("plate").style.margin = `0 ${(BORDER - RUN_OFF) * this.plan.scale}px`;
    this.drawPitch();
  }

  drawPitch(heat = this.heat) {
    if (heat !== this.heat) this.heat?.close();
    this.heat = heat;
    this.plan.draw(freshContext(byId("pitch")), { opacity: this.options.opacity, heat });
  }

  /** `past` holds the people at earlier moments, for trails. */
  drawFrame(frame, past, context = freshContext(byId("people"))) {
    const shown = (people) => people.filter((person) => isShown(person, this.options));
    if (past) drawTrails(context, this.plan, [...past, frame.tracks].map(shown), this.look);
    drawDots(context, this.plan, shown(frame.tracks), this.look);
  }
}
