/** What the user is looking at: a view, a team and a person. */
export class Selection {
  constructor() {
    Object.assign(this, { view: "positions", team: null, id: null, listeners: [] });
  }

  set(changes) {
    Object.assign(this, changes);
    for (const listener of this.listeners) listener();
  }

  /** Called now, and after each change. */
  watch(listener) {
    this.listeners.push(listener);
    listener();
  }
}
