// Dots and trails, as core/drawing draws them.
import { distance } from "./numbers.js";
import { caption, disc, inkOn, label, lines, ring } from "./strokes.js";

const NO_TEAM = "#fadc3c";
const RADII = { referee: 0.85, ball: 0.7 };
const RADIUS = 1.35;
const RIM = 0.2;
const NAME_HEIGHT = 1.7;
const FADES = 8;
export const LONGEST_STEP = 3;

/** `look` holds `teams`, each with its colour, and `labels`. */
export const colourOf = (person, look) => (isBall(person) ? "#ffffff" : look.teams[person.team]?.colour ?? NO_TEAM);

export const isBall = (person) => person.role === "ball";

/** The name, else the shirt number, else the role or what is given in its place. */
export const titleOf = ({ name, number, role }, unknown = role[0].toUpperCase() + role.slice(1)) =>
  name ?? (number === null ? unknown : `${role === "goalkeeper" ? "Goalkeeper" : "Number"} ${number}`);

export const placeOf = (person) => [person.x, person.y];

export const isShown = (person, { team, id }) =>
  (team == null || person.team === team || isBall(person)) && (id == null || person.id === id);

function labelOf(person, labels) {
  if (isBall(person) || labels === "none") return "";
  return String((labels === "id" ? person.id : person.number) ?? "");
}

export function drawDots(context, plan, people, look) {
  const rim = RIM * plan.scale;
  const ballLast = [...people].sort((a, b) => isBall(a) - isBall(b));
  for (const person of ballLast) {
    const [centre, colour] = [plan.toCanvas(placeOf(person)), colourOf(person, look)];
    const [radius, ink, text] = [(RADII[person.role] ?? RADIUS) * plan.scale, inkOn(colour), labelOf(person, look.labels)];
    if (person.role === "goalkeeper") ring(context, centre, radius + 1.7 * rim, colour, 1.4 * rim);
    ring(context, centre, radius + 0.4 * rim, ink, 1.2 * rim);
    disc(context, centre, radius, colour);
    if (text) label(context, text, centre, radius * (text.length < 3 ? 1.15 : 0.8), ink);
  }
  for (const { name, x, y } of look.labels === "name" ? people : []) {
    if (name) caption(context, name, plan.toCanvas([x, y - 2.1 * RADIUS]), NAME_HEIGHT * plan.scale);
  }
}

/** `moments` holds the people at each step in time, oldest first. */
export function drawTrails(context, plan, moments, look) {
  const alpha = context.globalAlpha;
  for (let fade = 1; fade <= FADES; fade++) {
    const [first, last] = [fade - 1, fade].map((edge) => Math.round(((moments.length - 1) * edge) / FADES));
    context.globalAlpha = alpha * (0.15 + (0.75 * fade) / FADES);
    for (const [colour, paths] of pathsByColour(plan, moments.slice(first, last + 1), look)) {
      lines(context, paths, colour, plan.scale * (0.25 + (0.45 * fade) / FADES), "butt");
    }
  }
  context.globalAlpha = alpha;
}

function pathsByColour(plan, moments, look) {
  const [latest, byColour] = [new Map(), new Map()];
  moments.forEach((people, step) => {
    for (const person of people) {
      const [before, place] = [latest.get(person.id), placeOf(person)];
      const goesOn = before?.step === step - 1 && distance(before.place, place) < LONGEST_STEP;
      const path = goesOn ? before.path : [];
      if (!goesOn) byColour.set(colourOf(person, look), [...(byColour.get(colourOf(person, look)) ?? []), path]);
      path.push(plan.toCanvas(place));
      latest.set(person.id, { step, place, path });
    }
  });
  return byColour;
}
