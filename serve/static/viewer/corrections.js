// Correcting the chosen person, and the list of corrections made.
import { getJson, matchPath, request } from "../shared/api.js";
import { byId, el } from "../shared/dom.js";

const TONES = { applied: "", needless: "quiet", unfit: "warn" };

function sideOptions(match) {
  const sides = Object.entries(match.teams).flatMap(([key, { name }]) => [[`${key} player`, name], [`${key} goalkeeper`, `${name}, goalkeeper`]]);
  return [...sides, [" referee", "Referee"], [" player", "No team"]].map(([value, text]) => el("option", { value }, text));
}

/** `onChange` is awaited after each correction. */
export function showCorrecting(match, session, { selection, facts, transport }, onChange) {
  const form = byId("correct");
  const { named, number, side, other } = form.elements;
  const say = (text, className) => Object.assign(byId("correct-note"), { textContent: text, className });
  let filled;

  async function send(kind, more) {
    const json = { kind, id: selection.id, time: transport.time, ...more };
    byId("correct-fields").disabled = true;
    try {
      const { text } = await getJson(matchPath(match.id, "/corrections"), { revision: match.revision }, { method: "POST", json });
      await onChange();
      selection.set({ other: null });
      say(text, "good");
    } catch (error) {
      say(error.message, "bad");
    }
    byId("correct-fields").disabled = false;
  }

  /** Only when the person has changed, so that a running match does not wipe what is being typed. */
  function fill() {
    const person = facts.person(selection.id);
    const now = [person.name ?? "", person.number ?? "", person.team === undefined ? "" : `${person.team ?? ""} ${person.role}`];
    if (filled === (filled = JSON.stringify([selection.id, now]))) return;
    [named.value, number.value, side.value] = now;
  }

  function pair(kind) {
    if (other.value && other.reportValidity()) return send(kind, { other: other.valueAsNumber });
    say("Shift-click the other person, or type their id.", "warn");
  }

  side.replaceChildren(...sideOptions(match));
  byId("correct-fields").disabled = !session.may_change;
  form.onsubmit = (event) => {
    event.preventDefault();
    const shirt = number.value === "" ? null : number.valueAsNumber;
    send("name", { name: named.value, ...(shirt !== facts.person(selection.id).number && { number: shirt }) });
  };
  side.onchange = () => send("team", { team: side.value.split(" ")[0] || null, role: side.value.split(" ")[1] });
  for (const kind of ["join", "swap"]) byId(kind).onclick = () => pair(kind);
  selection.watch(() => {
    fill();
    other.value = selection.other ?? "";
    say(session.may_change ? `Id ${selection.id}. Shift-click another to join or swap.` : "Corrections need the write token.", "quiet");
  });
  facts.watch(fill);
}

export function correctionRows(match, session, corrections, onChange) {
  const undo = ({ key }) => request(matchPath(match.id, `/corrections/${key}`), {}, { method: "DELETE" }).then(onChange);
  const unfitFirst = [...corrections].reverse().sort((a, b) => (b.state === "unfit") - (a.state === "unfit"));
  return unfitFirst.map((each) =>
    el(
      "div",
      { className: "row correction" },
      el("small", { className: TONES[each.state] }, each.state === "unfit" && "No longer fits. ", each.text),
      el("button", { className: "push", disabled: !session.may_change, onclick: () => undo(each) }, "Undo"),
    ),
  );
}
