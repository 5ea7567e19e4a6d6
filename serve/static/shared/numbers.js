export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

export const percent = (share) => `${Math.round(100 * share)}%`;

export const metres = (value) => (value < 1000 ? `${Math.round(value)} m` : `${(value / 1000).toFixed(2)} km`);

export const kph = (speed) => `${(3.6 * speed).toFixed(1)} km/h`;

/** The item with the least `measure`, if that is under `limit`. */
export function nearest(items, measure, limit = Infinity) {
  let best = null;
  for (const item of items) {
    const size = measure(item);
    if (size < limit) [best, limit] = [item, size];
  }
  return best;
}

/** Minutes and seconds, as on a match clock. */
export function clockText(seconds) {
  const whole = Math.floor(Math.max(seconds, 0) + 1e-3);
  return [Math.floor(whole / 60), whole % 60].map((part) => String(part).padStart(2, "0")).join(":");
}
