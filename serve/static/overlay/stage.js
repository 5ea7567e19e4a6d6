// What is on the page: its place and size, the pitch, and the people.
import { byId, el, freshContext } from "../shared/dom.js";
import { drawDots, drawTrails, isShown } from "../shared/people.js";
import { BORDER, Plan, RUN_OFF, planAspect } from "../shared/plan.js";

const NAMES_HEIGHT = 0.06; // Of the width.

export class Stage {
  constructor(match, options) {
    Object.assign(this, { match, options, heat: null });
    const chosen = (key) => options[`colour_${key}`]?.replace(/^#?/, "#");
    const teams = Object.entries(match.teams).map(([key, team]) => [key, { ...team, colour: chosen(key) ?? team.colour }]);
    this.look = { teams: Object.fromEntries(teams), labels: options.labels };
    const named = teams.filter(([key]) => options.names && options.id == null && (options.team ?? key) === key);
    byId("names").append(...named.map(([, team]) => el("span", { style: { borderColor: team.colour } }, team.name)));
    addEventListener("resize", () => this.layOut());
    this.layOut();
  }

  layOut() {
    const { size, margin, corner } = this.options;
    const [across, down] = [innerWidth, innerHeight].map((side) => side * (1 - margin / 50));
    const [aspect, names] = [planAspect(this.match.pitch), byId("names").childElementCount ? NAMES_HEIGHT : 0];
    const width = Math.floor(Math.min((innerWidth * size) / 100, across, down / (1 / aspect + names)));
    const [height, namesHeight] = [Math.floor(width / aspect), Math.floor(width * names)];
    const place = (page, room, side, low, high) =>
      `${Math.round((page - room) / 2 + (room - side) * (corner.includes(low) ? 0 : corner.includes(high) ? 1 : 0.5))}px`;
    Object.assign(byId("card").style, {
      width: `${width}px`,
      fontSize: `${namesHeight / 2}px`,
      left: place(innerWidth, across, width, "left", "right"),
      top: place(innerHeight, down, height + namesHeight, "top", "bottom"),
    });
    byId("plan").style.height = `${height}px`;
    this.plan = new Plan(this.match, byId("pitch"));
    byId("names").style.margin = `0 ${(BORDER - RUN_OFF) * this.plan.scale}px`;
    this.drawPitch();
  }

  drawPitch(heat = this.heat) {
    if (heat !== this.heat) this.heat?.close();
    this.heat = heat;
    this.plan.draw(freshContext(byId("pitch")), { opacity: this.options.opacity, heat });
  }

  /** `past` holds the people at earlier moments, for trails. */
  drawPeople(now, past) {
    const context = freshContext(byId("people"));
    const shown = (people) => people.filter((person) => isShown(person, this.options));
    if (past) drawTrails(context, this.plan, [...past, now].map(shown), this.look);
    drawDots(context, this.plan, shown(now), this.look);
  }
}
