export const FONT = 'Inter, "Segoe UI", "Helvetica Neue", Roboto, Arial, sans-serif';

export function disc(context, [u, v], radius, colour) {
  context.beginPath();
  context.arc(u, v, radius, 0, 2 * Math.PI);
  context.fillStyle = colour;
  context.fill();
}

export function ring(context, [u, v], radius, colour, width) {
  context.beginPath();
  context.arc(u, v, radius, 0, 2 * Math.PI);
  Object.assign(context, { strokeStyle: colour, lineWidth: width });
  context.stroke();
}

/** Several lines in one stroke. A line breaks wherever a point is null. */
export function lines(context, paths, colour, width, lineCap = "round") {
  context.beginPath();
  for (const path of paths) {
    path.forEach((point, index) => point && (path[index - 1] ? context.lineTo(...point) : context.moveTo(...point)));
  }
  Object.assign(context, { strokeStyle: colour, lineWidth: width, lineJoin: "round", lineCap });
  context.stroke();
}

export function label(context, text, [u, v], height, colour) {
  Object.assign(context, { font: `700 ${height}px ${FONT}`, textAlign: "center", fillStyle: colour });
  context.fillText(text, u, v + 0.36 * height);
}

/** White on a dark plate. */
export function caption(context, text, [u, v], height) {
  Object.assign(context, { font: `700 ${height}px ${FONT}`, fillStyle: "#000000aa" });
  const width = context.measureText(text).width + height / 2;
  context.fillRect(u - width / 2, v - 0.65 * height, width, 1.3 * height);
  label(context, text, [u, v], height, "#ffffff");
}

/** Black or white, whichever reads better on this #rrggbb. */
export function inkOn(colour) {
  const [red, green, blue] = [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
  return 0.3 * red + 0.59 * green + 0.11 * blue > 140 ? "#141414" : "#ffffff";
}
