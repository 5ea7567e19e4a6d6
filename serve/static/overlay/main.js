import { getJson, getPicture, matchPath, sleep, useToken } from "../shared/api.js";
import { byId, everyFrame } from "../shared/dom.js";
import { frameBetween, momentsBefore } from "../shared/motion.js";
import { clamp } from "../shared/numbers.js";
import { isBall } from "../shared/people.js";
import { Feed } from "./feed.js";
import { PlayerPlate, PossessionPlate } from "./plates.js";
import { ShapeStage } from "./shape.js";
import { Stage } from "./stage.js";

const [HEAT_SECONDS, STATS_SECONDS] = [2, 1];
const STAGES = { player: PlayerPlate, possession: PossessionPlate, shape: ShapeStage };
const options = { ...JSON.parse(document.body.dataset.settings), token: new URLSearchParams(location.search).get("token") };
const isHeat = options.view === "heatmap";

/** An error's text must never go on air, so failures only wait. */
async function untilAnswered(ask) {
  for (;;) {
    try {
      return await ask();
    } catch (error) {
      console.warn(error.message);
      await sleep(2);
    }
  }
}

/** "shown", or why not. */
function stateAt(time, frame, feed, stage) {
  if (!feed.visible) return "hidden";
  if (options.hide_replays && feed.latest.replay) return "replay";
  if (isHeat && feed.still !== null) return stage.heat ? "shown" : "waiting";
  if (feed.still === null && time >= feed.end) return "ended";
  if (!frame || frame.tracks.every(isBall) || time - feed.newest > options.stale) return "stale";
  if ((frame.coverage ?? 1) < options.coverage) return "uncovered";
  return stage.isReady(frame) ? "shown" : "waiting";
}

function draw(now, match, feed, stage) {
  const time = feed.timeAt(now);
  if (time === null) return;
  if (options.loop && feed.still === null && time >= feed.end) return feed.playFrom(options.start ?? match.start);
  const held = Math.min(time, feed.newest);
  const frame = frameBetween(feed.frameAt, held, match.rate);
  Object.assign(document.body.dataset, { state: stateAt(time, frame, feed, stage), time: time.toFixed(3) });
  if (isHeat || !frame) return;
  stage.drawFrame(frame, options.view === "trails" && momentsBefore(feed.frameAt, held, match.rate, options.trail));
}

/** A heat map grows until the match, or the range that it covers, is over. */
async function keepHeat(match, feed, stage) {
  const { start, team, id } = options;
  for (;;) {
    const isWhole = feed.latest && (feed.latest.status !== "running" || feed.latest.end >= feed.end);
    if (isWhole) feed.still ??= feed.end;
    const time = feed.timeAt(performance.now());
    if (time !== null) {
      const width = clamp(byId("pitch").width, 160, 1280);
      const query = { start, time: Math.min(time, feed.latest.end), team, id, width, bare: true };
      const { revision } = feed.latest;
      const heat = await getPicture(matchPath(match.id, "/overlays/heatmap.png"), query).catch(() => null);
      if (heat) stage.drawPitch(heat);
      if (heat && feed.still !== null) await untilRevised(feed, revision);
    }
    await sleep(time === null ? 0.05 : HEAT_SECONDS);
  }
}

async function keepStats(match, feed, stage) {
  for (;;) {
    const time = feed.timeAt(performance.now());
    if (time !== null) {
      const { revision, end } = feed.latest;
      const query = { end: clamp(time, match.start + 1, end), periods: options.view === "shape" };
      const stats = await getJson(matchPath(match.id, "/stats"), query).catch(() => null);
      stage.stats = stats ?? stage.stats;
      if (stats && feed.still !== null) await untilRevised(feed, revision);
    }
    await sleep(time === null ? 0.05 : STATS_SECONDS);
  }
}

async function keepStill(match, feed) {
  const range = { start: Math.max(options.time - options.trail, 0), end: options.time + 2 / match.rate };
  while (feed.still !== null) {
    const revision = feed.latest?.revision ?? match.revision;
    const frames = await untilAnswered(() => getJson(matchPath(match.id, "/frames"), range));
    if (feed.still !== null) feed.add(frames);
    await untilRevised(feed, revision);
  }
}

/** A live match finds its kits as it goes, and a correction may name someone. */
async function keepDressed(match, feed, stage) {
  for (;;) {
    await sleep(STATS_SECONDS);
    const { teams, revision } = feed.latest ?? match;
    if (revision === match.revision && JSON.stringify(teams) === JSON.stringify(match.teams)) continue;
    match = await untilAnswered(() => getJson(matchPath(match.id)));
    stage.dress(match);
  }
}

/** What stands still changes only with a correction or a cue. */
async function untilRevised(feed, revision) {
  while (feed.still !== null && (feed.latest?.revision ?? revision) === revision) await sleep(0.2);
}

async function main() {
  useToken(options.token);
  const match = await untilAnswered(() => getJson(matchPath(options.match)));
  const [stage, feed] = [new (STAGES[options.view] ?? Stage)(match, options), new Feed(match, options, options.time)];
  everyFrame((now) => draw(now, match, feed, stage));
  keepDressed(match, feed, stage);
  if (isHeat) return keepHeat(match, feed, stage);
  await Promise.all([options.view in STAGES && keepStats(match, feed, stage), options.time !== null && keepStill(match, feed)]);
}

main();
