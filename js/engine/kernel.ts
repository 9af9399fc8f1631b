/** The engine for large models, which asks the kernel for just what the open panels show. */

import { type Host, listen, unpack } from "../host.ts";
import type { Stage } from "../views/stage.ts";
import type { Answer, Engine, Request, View } from "./view.ts";

const PATIENCE_MS = 6000;
const GONE = "The kernel has gone. Run the cell again to go on; this is the last view.";
const SILENT =
  "The kernel is not answering: it is running other code, or it has gone. This is the last view.";

interface Reply {
  id: string;
  content?: unknown;
  error?: string;
}

export class KernelEngine implements Engine {
  /** Why the view is out of date, if it is not just on its way. */
  problem = "";
  // Every view of a widget hears every reply.
  #name = Math.random().toString(36).slice(2);
  #count = 0;
  #waiting?: { id: string; request: Request };
  #asked = "";
  #timer?: ReturnType<typeof setTimeout>;

  constructor(private host: Host, private stage: Stage, private latest?: Answer) {
    listen(
      host,
      "msg:custom",
      (reply: Reply, buffers: DataView[]) => this.#receive(reply, buffers),
      stage.signal,
    );
    // Jupyter's front ends fire this when they lose a widget's channel.
    listen(host, "comm_live_update", () => this.#report(GONE), stage.signal);
    stage.signal.addEventListener("abort", () => clearTimeout(this.#timer));
  }

  answer(request: Request): Answer | undefined {
    const key = JSON.stringify(request);
    // One request at a time, so that a drag can't queue up work that is already stale.
    if (!this.#waiting && key !== this.#asked && key !== JSON.stringify(this.latest?.request)) {
      this.#asked = key;
      this.#waiting = { id: `${this.#name}-${this.#count++}`, request };
      this.#timer = setTimeout(() => this.#report(this.problem || SILENT), PATIENCE_MS);
      try {
        this.host.send(this.#waiting);
      } catch {
        this.#report(GONE);
      }
    }
    return this.latest;
  }

  #receive({ id, content, error }: Reply, buffers: DataView[]): void {
    if (id !== this.#waiting?.id) return;
    if (!error) {
      this.latest = { request: this.#waiting.request, view: unpack<View>(content, buffers) };
    }
    this.#waiting = undefined;
    clearTimeout(this.#timer);
    this.#report(error ?? "");
  }

  #report(problem: string): void {
    this.problem = problem;
    this.stage.invalidate();
  }
}
