/** The entry point that anywidget loads. */

import { start } from "./apps/index.ts";
import { type Host, listen } from "./host.ts";
import { Stage } from "./views/stage.ts";

export default {
  render({ model, el }: { model: Host; el: HTMLElement }): () => void {
    let current = new AbortController();
    const build = () => {
      current.abort();
      current = new AbortController();
      listen(model, "change:_data", build, current.signal);
      start(model, new Stage(el, current.signal));
    };
    build();
    return () => current.abort();
  },
};
