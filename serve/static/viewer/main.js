import { getJson, matchPath, sleep } from "../shared/api.js";
import { byId, el, everyFrame, swatch } from "../shared/dom.js";
import { CamerasCard } from "./cameras-card.js";
import { showDesk } from "./desk.js";
import { showHighlights } from "./highlights-card.js";
import { showLibrary, statusChip } from "./library.js";
import { showPerson } from "./person-card.js";
import { PitchPanel } from "./pitch-panel.js";
import { Selection } from "./selection.js";
import { signIn } from "./session.js";
import { Timeline } from "./timeline.js";
import { Transport } from "./transport.js";
import { VideoPanel } from "./video-panel.js";

const POLL_SECONDS = 2;
const query = new URLSearchParams(location.search);
const notify = (text) => (byId("notice").textContent = text);

function showTitle(match) {
  document.title = `${match.name} – Touchline`;
  byId("name").textContent = match.name;
  byId("status").replaceChildren(statusChip(match.status));
  byId("teams").replaceChildren(...Object.values(match.teams).map((team) => el("span", {}, swatch(team.colour), team.name)));
  byId("pitch-panel").hidden = !Object.values(match.cameras).some((camera) => camera.position);
  byId("match").hidden = false;
}

/** A running match grows, and is drawn anew once it has finished. Another operator may switch overlays. */
async function keepUp(match, pitch, showSwitch) {
  for (;;) {
    await sleep(POLL_SECONDS);
    try {
      await showSwitch();
      notify("");
      if (match.status !== "running") continue;
      const { status, start, end, cameras } = await getJson(matchPath(match.id));
      if (status !== match.status) return location.reload();
      if (end !== match.end) pitch.loadHeat(true);
      Object.assign(match, { start, end });
      for (const [name, { gaps }] of Object.entries(cameras)) match.cameras[name].gaps = gaps;
    } catch (error) {
      notify(error.status ? error.message : "The server does not answer. Trying again…");
    }
  }
}

async function showMatch(id, session) {
  const parts = ["", "/footage", "/events", "/sound"].map((rest) => getJson(matchPath(id, rest)));
  const [match, footage, events, sound] = await Promise.all(parts);
  showTitle(match);
  const [transport, selection] = [new Transport(match), new Selection()];
  if (query.has("time")) transport.seek(Number(query.get("time")) || 0);
  const [video, pitch] = [new VideoPanel(match, footage, transport, selection), new PitchPanel(match, selection)];
  function onEvent(event) {
    video.showProgramme();
    transport.seek(event.start);
    transport.play(true);
  }
  const [timeline, cameras] = [new Timeline(match, { events, sound }, transport, onEvent), new CamerasCard(match)];
  showPerson(match, selection);
  showHighlights(match, events, onEvent);
  everyFrame((now) => {
    transport.advance(now);
    for (const part of [video, ...(byId("pitch-panel").hidden ? [] : [pitch]), timeline]) part.draw(transport.time);
    cameras.draw(transport.time, pitch.frame);
  });
  await keepUp(match, pitch, showDesk(match, session, selection));
}

// A clicked button would otherwise take the space bar from playback.
addEventListener("click", ({ target, detail }) => detail && target.closest("button")?.blur());
addEventListener("unhandledrejection", ({ reason }) => notify(reason.message));
const session = await signIn();
const id = await showLibrary(query.get("match"));
if (id) await showMatch(id, session).catch((error) => notify(error.message));
else notify("This store holds no results yet. Make one with: touchline run MATCH.toml --out STORE/NAME");
