// Positions between ticks. `frameAt` gives the frame of a tick, or nothing if it is not at hand.
import { distance } from "./numbers.js";
import { LONGEST_STEP, placeOf } from "./people.js";

const tickAt = (time, rate) => Math.floor(time * rate + 1e-3);

export function frameBetween(frameAt, time, rate) {
  const tick = tickAt(time, rate);
  const [before, after, share] = [frameAt(tick), frameAt(tick + 1), time * rate - tick];
  if (!before || !after) return before;
  const later = new Map(after.tracks.map((person) => [person.id, person]));
  const tracks = before.tracks.map((person) => {
    const next = later.get(person.id);
    if (!next || distance(placeOf(person), placeOf(next)) > LONGEST_STEP) return person;
    return { ...person, x: person.x + share * (next.x - person.x), y: person.y + share * (next.y - person.y) };
  });
  return { ...before, tracks };
}

/** The people at steps through the `seconds` before `time`. Steps keep to fixed ticks, or trails would shimmer. */
export function momentsBefore(frameAt, time, rate, seconds) {
  const stride = Math.max(Math.round(rate / 12), 1);
  const moments = [];
  for (let tick = Math.ceil(((time - seconds) * rate) / stride) * stride; tick <= tickAt(time, rate); tick += stride) {
    moments.push(frameAt(tick)?.tracks ?? []);
  }
  return moments;
}
