/** What the user is looking at: a view, a team, a person, and another to join or swap with them. */
export class Selection {
  constructor() {
    Object.assign(this, { view: "positions", team: null, id: null, other: null, listeners: [] });
  }

  set(changes) {
    Object.assign(this, changes);
    for (const listener of this.listeners) listener();
  }

  /** A click on someone or on nobody. With the shift key, it picks the other person. */
  click(id, { shiftKey }) {
    this.set(shiftKey && this.id !== null ? { other: id === this.id ? null : id } : { id, other: null });
  }

  /** Called now, and after each change. */
  watch(listener) {
    this.listeners.push(listener);
    listener();
  }
}
