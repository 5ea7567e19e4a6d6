// The list of matches.
import { getJson, withQuery } from "../shared/api.js";
import { byId, el, swatch } from "../shared/dom.js";
import { clockText } from "../shared/numbers.js";

export const statusChip = (status) => el("span", { className: `status ${status}` }, status === "running" ? "live" : status);

function entry(match, current) {
  const facts = el(
    "small",
    { className: "quiet" },
    ...Object.values(match.teams).map((team) => swatch(team.colour)),
    el("span", { className: "cut" }, match.id),
    el("span", { className: "push" }, match.status === "complete" ? clockText(match.duration) : statusChip(match.status)),
  );
  const properties = { href: withQuery("/", { match: match.id }), title: match.problem ?? match.name };
  const link = el("a", properties, el("strong", { className: "cut" }, match.name), facts);
  if (match.id === current) link.setAttribute("aria-current", "page");
  return link;
}

/** Resolves to the id to open: the one `wanted`, else the first that can be read. */
export async function showLibrary(wanted) {
  let newest = 0;
  async function load(after = "", shown = []) {
    const turn = ++newest;
    const page = await getJson("/api/matches", { q: byId("search").value, after });
    if (turn !== newest) return;
    if (!page.matches.length && page.next) return load(page.next, shown);
    const matches = [...shown, ...page.matches];
    wanted ??= matches.find((match) => match.status !== "unreadable")?.id;
    byId("matches").replaceChildren(...matches.map((match) => entry(match, wanted)));
    if (!matches.length) byId("matches").append(el("p", { className: "quiet" }, "No matches."));
    Object.assign(byId("more"), { hidden: !page.next, onclick: () => load(page.next, matches) });
  }
  let typing;
  byId("search").oninput = () => {
    clearTimeout(typing);
    typing = setTimeout(load, 200);
  };
  await load();
  return wanted;
}
