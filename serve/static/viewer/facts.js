import { getJson, matchPath } from "../shared/api.js";

const PARTS = ["events", "corrections", "stats", "possession"];

/** What the server has worked out for a match. It changes with each correction, and as a running match grows. */
export class Facts {
  constructor(match) {
    Object.assign(this, { match, events: [], corrections: [], stats: null, possession: [], listeners: [] });
  }

  /** Each part shows as it comes, since statistics take longer than the rest. */
  async load() {
    const turn = (this.turn = {});
    const loads = PARTS.map(async (part) => {
      const value = await getJson(matchPath(this.match.id, `/${part}`));
      if (turn !== this.turn) return;
      this[part] = value;
      this.people = new Map(this.stats?.people.map((person) => [person.id, person]));
      for (const listener of this.listeners) listener();
    });
    await Promise.all(loads);
  }

  /** What is known of an id. One that has no figures still has its name. */
  person(id) {
    return this.people?.get(id) ?? { id, name: this.match.names[id] ?? null, number: null, role: "player", team: undefined };
  }

  /** Called now, and after each change. */
  watch(listener) {
    this.listeners.push(listener);
    listener();
  }
}
