// Elements are built from nodes and strings, never from markup, so names stay text.

export const byId = (id) => document.getElementById(id);

export function el(tag, properties = {}, ...children) {
  const { style = {}, ...rest } = properties;
  const element = Object.assign(document.createElement(tag), rest);
  Object.assign(element.style, style);
  element.append(...children.filter((child) => child || child === 0));
  return element;
}

export const swatch = (colour) => el("i", { className: "swatch", style: { background: colour } });

/** Fill `holder` with one button for each [value, label], and return a function that picks one. */
export function choices(holder, pairs, onPick) {
  const buttons = pairs.map(([value, label]) => el("button", { type: "button", onclick: () => pick(value) }, label));
  function pick(value) {
    buttons.forEach((button, index) => button.setAttribute("aria-pressed", pairs[index][0] === value));
    onPick(value);
  }
  holder.replaceChildren(...buttons);
  return pick;
}

/** The canvas's context, cleared, sharp on any screen, and measured in CSS pixels. */
export function freshContext(canvas) {
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.round(side * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = canvas.getContext("2d");
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  context.clearRect(0, 0, canvas.clientWidth + 1, canvas.clientHeight + 1);
  return context;
}

/** Where a pointer event fell within an element. */
export function pointIn(element, event) {
  const box = element.getBoundingClientRect();
  return [event.clientX - box.left, event.clientY - box.top];
}

export function everyFrame(draw) {
  requestAnimationFrame(function step(now) {
    requestAnimationFrame(step);
    draw(now);
  });
}
