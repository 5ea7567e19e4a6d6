import { getJson, matchPath, sleep } from "../shared/api.js";
import { byId, el, everyFrame, swatch } from "../shared/dom.js";
import { CamerasCard } from "./cameras-card.js";
import { correctionRows, showCorrecting } from "./corrections.js";
import { showDesk } from "./desk.js";
import { Facts } from "./facts.js";
import { showLibrary, statusChip } from "./library.js";
import { EVENT_NAMES, showLists } from "./lists-card.js";
import { showPerson } from "./person-card.js";
import { PitchPanel } from "./pitch-panel.js";
import { Selection } from "./selection.js";
import { signIn } from "./session.js";
import { showStatistics } from "./statistics.js";
import { Timeline } from "./timeline.js";
import { Transport } from "./transport.js";
import { VideoPanel } from "./video-panel.js";

const POLL_SECONDS = 2;
const LEAD_IN = 3; // Seconds played before an event from the tracks.
const query = new URLSearchParams(location.search);
const notify = (text) => (byId("notice").textContent = text);

function showTitle(match) {
  document.title = `${match.name} – Touchline`;
  byId("name").textContent = match.name;
  byId("status").replaceChildren(statusChip(match.status));
  byId("teams").replaceChildren(...Object.values(match.teams).map((team) => el("span", {}, swatch(team.colour), team.name)));
  byId("pitch-panel").hidden = byId("open-statistics").hidden = !Object.values(match.cameras).some((camera) => camera.position);
  byId("match").hidden = false;
}

/** A running match grows, and is drawn anew once it has finished. Others may switch overlays, or make corrections. */
async function keepUp(showSwitch, renew) {
  for (;;) {
    await sleep(POLL_SECONDS);
    try {
      await Promise.all([showSwitch(), renew()]);
      notify("");
    } catch (error) {
      notify(error.status ? error.message : "The server does not answer. Trying again…");
    }
  }
}

/** What the panels are built for. A live match may gain a camera, or get a camera's first picture. */
const layoutOf = ({ status, cameras }) =>
  JSON.stringify([status, Object.entries(cameras).map(([name, { size, position }]) => [name, size, Boolean(position)])]);

async function refresh(match, facts, pitch, video) {
  const latest = await getJson(matchPath(match.id));
  if (layoutOf(latest) !== layoutOf(match)) return location.reload();
  const { start, end, cameras, revision, names, teams, periods } = latest;
  const [isRevised, hasGrown] = [revision !== match.revision, end !== match.end];
  Object.assign(match, { start, end, revision, names, periods });
  Object.assign(match.teams, teams);
  showTitle(match);
  for (const [name, { gaps }] of Object.entries(cameras)) match.cameras[name].gaps = gaps;
  if (isRevised) for (const blocks of [pitch.blocks, video.boxes]) blocks?.renew();
  if (isRevised || hasGrown) await Promise.all([pitch.loadHeat(true), facts.load()]);
}

async function showMatch(id, session) {
  const [match, footage, sound] = await Promise.all(["", "/footage", "/sound"].map((rest) => getJson(matchPath(id, rest))));
  showTitle(match);
  const state = { transport: new Transport(match), selection: new Selection(), facts: new Facts(match) };
  const { transport, selection, facts } = state;
  if (query.has("time")) transport.seek(Number(query.get("time")) || 0);
  const [video, pitch] = [new VideoPanel(match, footage, state), new PitchPanel(match, selection, facts)];
  const onChange = () => refresh(match, facts, pitch, video);
  function onEvent(event) {
    if (!(event.kind in EVENT_NAMES)) video.showProgramme();
    transport.seek(event.start - (event.kind in EVENT_NAMES ? LEAD_IN : 0));
    transport.play(true);
  }
  const [timeline, cameras] = [new Timeline(match, sound, state, onEvent), new CamerasCard(match)];
  showPerson(match, selection, facts);
  showCorrecting(match, session, state, onChange);
  showLists(match, state, onEvent, () => correctionRows(match, session, facts.corrections, onChange));
  showStatistics(match, state);
  everyFrame((now) => {
    transport.advance(now);
    for (const part of [video, ...(byId("pitch-panel").hidden ? [] : [pitch]), timeline]) part.draw(transport.time);
    cameras.draw(transport.time, pitch.frame);
  });
  await Promise.all([facts.load(), keepUp(showDesk(match, session, selection), onChange)]);
}

// A clicked button would otherwise take the space bar from playback.
addEventListener("click", ({ target, detail }) => detail && target.closest("button")?.blur());
addEventListener("unhandledrejection", ({ reason }) => notify(reason.message));
const session = await signIn();
const id = await showLibrary(query.get("match"));
if (id) await showMatch(id, session).catch((error) => notify(error.message));
else notify("This store holds no results yet. Make one with: touchline run MATCH.toml --out STORE/NAME");
