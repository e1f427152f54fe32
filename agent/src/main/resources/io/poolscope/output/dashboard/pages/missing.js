// For a location that names nothing, and for a row of which only the summary is known.

import { h } from "../ui/dom.js";
import { headline, nothing } from "../ui/parts.js";

/** @type {(name: string, why: string) => Content} */
export function missingPage(name, why) {
  return headline("unknown", name, null, h("p.faint", why));
}

export function missingDetail() {
  return nothing("The rest was not read while the JVM answered.");
}
