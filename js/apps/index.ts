/** The widgets by the name that Python gives in its data. */

import { type Host, type Packed, unpack } from "../host.ts";
import type { Stage } from "../views/stage.ts";
import { directions } from "./directions.ts";
import { explorer } from "./explorer.ts";
import { family } from "./family.ts";
import { freedom } from "./freedom.ts";

/** Builds a widget, and returns a function that takes its state from a link, or throws. */
type App = (host: Host, stage: Stage, data: never) => (shared: never) => void;

const APPS: Record<string, App> = { directions, explorer, family, freedom };

export function start(host: Host, stage: Stage): (shared: unknown) => void {
  const { content, buffers } = host.get("_data") as Packed;
  const data = unpack<{ app: string }>(content, buffers);
  const restore = APPS[data.app](host, stage, data as never);
  return (shared) => restore(shared as never);
}
