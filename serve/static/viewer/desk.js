// The operator's desk: an overlay's URL for the team or player in view, and its switch.
import { getJson, matchPath, withQuery } from "../shared/api.js";
import { byId, el } from "../shared/dom.js";

export function showDesk(match, session, selection) {
  const form = byId("desk");
  const buttons = Object.entries({ show: "On air", hide: "Hidden" }).map(([action, text]) =>
    el("button", { disabled: !session.may_change, title: session.may_change ? "" : "Needs the write token", onclick: () => send(action) }, text),
  );

  function showUrl() {
    const { view, ...options } = Object.fromEntries(new FormData(form));
    const id = ["shape", "possession"].includes(view) ? null : selection.id;
    const query = { ...options, team: id === null ? selection.team : null, id, token: session.read_token };
    const url = location.origin + withQuery(`/overlay/${encodeURIComponent(match.id)}/${view}`, query);
    byId("overlay-url").value = byId("preview").href = url;
  }

  async function showSwitch() {
    const { visible } = (await getJson(matchPath(match.id, "/overlays")))[form.elements.view.value];
    buttons.forEach((button, index) => button.setAttribute("aria-pressed", visible === (index === 0)));
  }

  async function send(action) {
    await getJson(matchPath(match.id, `/overlays/${form.elements.view.value}/${action}`), {}, { method: "POST" });
    await showSwitch();
  }

  byId("air").replaceChildren(...buttons);
  form.oninput = showUrl;
  form.elements.view.onchange = showSwitch;
  form.onsubmit = (event) => {
    event.preventDefault();
    copyUrl();
  };
  let view;
  selection.watch(() => {
    if (view !== selection.view) form.elements.view.value = view = selection.view;
    showUrl();
    showSwitch();
  });
  return showSwitch;
}

/** Browsers offer their clipboard API only to HTTPS and loopback, and a studio's LAN is often neither. */
function copyUrl() {
  byId("overlay-url").select();
  byId("copy").textContent = document.execCommand("copy") ? "Copied" : "Press Ctrl+C";
  setTimeout(() => (byId("copy").textContent = "Copy URL"), 1500);
}
