/** A widget's state. Finished changes go to Python; unfinished drags stay in the browser. */

import { type Host, listen } from "./host.ts";
import type { Stage } from "./views/stage.ts";

const MAX_UNDO = 200;

export class Store<State extends object> {
  state: State;
  #committed: State;
  #past: State[] = [];
  #future: State[] = [];

  /** `allow` gives the part of a change that may be made. */
  constructor(
    private host: Host,
    private stage: Stage,
    private allow = (_: State, change: Partial<State>) => change,
  ) {
    this.state = this.#committed = host.get("_state") as State;
    listen(host, "change:_state", () => this.#record(host.get("_state") as State), stage.signal);
  }

  #record(state: State): void {
    if (JSON.stringify(state) === JSON.stringify(this.#committed)) return;
    this.#past = [...this.#past.slice(-MAX_UNDO), this.#committed];
    this.#future = [];
    this.state = this.#committed = state;
    this.stage.invalidate();
  }

  #send(): void {
    this.host.set("_state", this.#committed);
    this.host.save_changes();
  }

  preview(change: Partial<State>): void {
    this.state = { ...this.state, ...this.allow(this.state, change) };
    this.stage.invalidate();
  }

  commit(change: Partial<State> = {}): void {
    this.preview(change);
    this.#record(this.state);
    this.#send();
  }

  /** A preview while a drag goes on, and a commit when it is done. */
  move(change: Partial<State>, done: boolean): void {
    if (done) this.commit(change);
    else this.preview(change);
  }

  get canUndo(): boolean {
    return this.#past.length > 0;
  }

  get canRedo(): boolean {
    return this.#future.length > 0;
  }

  undo = (): void => this.#travel(this.#past, this.#future);
  redo = (): void => this.#travel(this.#future, this.#past);

  #travel(from: State[], to: State[]): void {
    if (!from.length) return;
    to.push(this.#committed);
    this.state = this.#committed = from.pop()!;
    this.stage.invalidate();
    this.#send();
  }
}
