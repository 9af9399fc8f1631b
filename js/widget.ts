/** The entry point that anywidget loads. */

import { explorer } from "./explorer.ts";
import { type Host, listen } from "./host.ts";
import { Stage } from "./views/stage.ts";

export default {
  render({ model, el }: { model: Host; el: HTMLElement }): () => void {
    let current = new AbortController();
    const start = () => {
      current.abort();
      current = new AbortController();
      const stage = new Stage(el, current.signal);
      listen(model, "change:_data", start, stage.signal);
      explorer(model, stage);
    };
    start();
    return () => current.abort();
  },
};
