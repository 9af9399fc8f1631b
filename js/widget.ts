/** The entry point that anywidget loads. */

import { explorer } from "./explorer.ts";
import type { Host } from "./host.ts";
import { Stage } from "./views/stage.ts";

export default {
  render({ model, el }: { model: Host; el: HTMLElement }): () => void {
    const closed = new AbortController();
    explorer(model, new Stage(el, closed.signal));
    return () => closed.abort();
  },
};
