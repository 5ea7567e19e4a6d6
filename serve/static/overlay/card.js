// The place and size of what is on the page.
import { byId } from "../shared/dom.js";

export const LINE = 0.06; // The height of a line of names, as a share of the width.

/** `tall` is the card's height as a share of its width. Gives that width. */
export function placeCard({ size, margin, corner }, tall) {
  const [across, down] = [innerWidth, innerHeight].map((side) => side * (1 - margin / 50));
  const width = Math.floor(Math.min((innerWidth * size) / 100, across, down / tall));
  const place = (page, room, side, low, high) =>
    `${Math.round((page - room) / 2 + (room - side) * (corner.includes(low) ? 0 : corner.includes(high) ? 1 : 0.5))}px`;
  Object.assign(byId("card").style, {
    width: `${width}px`,
    fontSize: `${Math.floor(width * LINE) / 2}px`,
    left: place(innerWidth, across, width, "left", "right"),
    top: place(innerHeight, down, Math.floor(width * tall), "top", "bottom"),
  });
  return width;
}

/** The match's teams in the colours that the page asks for. */
export function teamsOf(match, options) {
  const chosen = (key) => options[`colour_${key}`]?.replace(/^#?/, "#");
  return Object.fromEntries(Object.entries(match.teams).map(([key, team]) => [key, { ...team, colour: chosen(key) ?? team.colour }]));
}
