/** The entry point of an exported page, which stands in for the notebook and its kernel. */

import { start } from "./apps/index.ts";
import { fromText, type Host } from "./host.ts";
import { h } from "./views/dom.ts";
import { Stage } from "./views/stage.ts";

const { data, state: opening } = JSON.parse(document.getElementById("gaugeviz-data")!.textContent!);
const main = document.querySelector("main")!, framed = location.protocol === "about:";
const values: Record<string, unknown> = { _data: fromText(data), _state: opening };

/** Keeps the address a link to the current view. It holds only what differs from the opening. */
function writeLink(): void {
  const changed = Object.entries(values._state as object)
    .filter(([key, value]) => JSON.stringify(value) !== JSON.stringify(opening[key]));
  const fragment = changed.length
    ? encodeURIComponent(JSON.stringify(Object.fromEntries(changed)))
    : "";
  if (!framed) history.replaceState(null, "", `#${fragment}`);
}

const host: Host = {
  get: (key) => values[key],
  set: (key, value) => values[key] = value,
  save_changes: writeLink,
  on() {},
  off() {},
  send() {},
};
const restore = start(host, new Stage(main, new AbortController().signal));
const complaint = h(
  "p",
  { role: "alert", hidden: true },
  "This link does not fit this page, so it was ignored.",
);
main.before(complaint);

function readLink(): void {
  complaint.hidden = true;
  if (!location.hash.startsWith("#%7B")) return;
  try {
    const shared = JSON.parse(decodeURIComponent(location.hash.slice(1)));
    restore(
      Object.fromEntries(
        Object.keys(opening).map((key) => [key, key in shared ? shared[key] : opening[key]]),
      ),
    );
  } catch {
    complaint.hidden = false;
  }
}
readLink();
addEventListener("hashchange", readLink);

if (framed) {
  // The frame is sandboxed, so the page around it must be told its height.
  const report = () =>
    parent.postMessage({ gaugevizHeight: Math.ceil(main.offsetHeight) + 2 }, "*");
  document.body.className = "framed";
  new ResizeObserver(report).observe(main);
  addEventListener("message", report);
}
