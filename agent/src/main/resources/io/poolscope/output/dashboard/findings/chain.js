// Who waits for whom, from a finding's threads to the root.

import { h } from "../ui/dom.js";
import { counted } from "../ui/format.js";
import { frameName, tag } from "../ui/parts.js";
import { causeName } from "./names.js";

/** @param {Link[]} chain */
export function chainPicture(chain) {
  return (
    chain.length > 0 &&
    h(
      "ol.chain",
      { "aria-label": "From the waiting threads to the root" },
      chain.map((link, index) =>
        h("li", index > 0 && arrow(link.inferred), linkBox(link, index === chain.length - 1)),
      ),
    )
  );
}

/** @param {boolean} inferred */
function arrow(inferred) {
  return h(
    "span.arrow",
    { class: inferred && "inferred" },
    inferred ? "probably waiting for" : "waiting for",
  );
}

/** @type {(link: Link, isRoot: boolean) => Described} */
function linkBox({ threads, cause, library, frame, peer }, isRoot) {
  return h(
    "div.link",
    { class: isRoot && "root" },
    h("div.entry-head", h("strong.threads-at", counted(threads, "thread")), isRoot && tag("Root")),
    h("div", causeName(cause), library && h("span.faint", ` · ${library}`)),
    h("div.entry-head", frameName(frame), peer && h("span", "to ", h("code.frame", peer))),
  );
}
