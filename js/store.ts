/** A widget's state. Finished changes go to Python; unfinished drags stay in the browser. */

import { type Host, listen } from "./host.ts";

export class Store<State extends object> {
  state: State;
  #committed: State;

  constructor(private host: Host, private onChange: () => void, signal: AbortSignal) {
    this.state = this.#committed = host.get("_state") as State;
    listen(host, "change:_state", () => {
      const state = host.get("_state") as State;
      if (JSON.stringify(state) === JSON.stringify(this.#committed)) return;
      this.state = this.#committed = state;
      onChange();
    }, signal);
  }

  preview(change: Partial<State>): void {
    this.state = { ...this.state, ...change };
    this.onChange();
  }

  commit(change: Partial<State> = {}): void {
    this.preview(change);
    this.#committed = this.state;
    this.host.set("_state", this.state);
    this.host.save_changes();
  }
}
