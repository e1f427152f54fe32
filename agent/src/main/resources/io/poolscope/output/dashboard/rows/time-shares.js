// Where the time of a row's working threads goes.

import { causeName } from "../findings/names.js";
import { firstFew, fold } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { counted, percent } from "../ui/format.js";
import { card, code, facts, frameName, frames, meter } from "../ui/parts.js";

const FIRST_SHARES = 6;

/** @param {Share} part */
export function shareRow({ cause, share, library, frame }) {
  return h(
    "li.share",
    h("span.number.strong", percent(share)),
    meter(share),
    h("span", causeName(cause), library && h("span.faint", ` · ${library}`), " ", frameName(frame)),
  );
}

/** @param {Pick<PoolDetail, "name" | "time"> & Partial<PoolDetail>} row */
export function timeCard({ name, time, timeSamples, lock }) {
  if (!time) {
    return null;
  }
  const [shown, more] = firstFew(`time ${name}`, time, FIRST_SHARES);
  return card(
    "Where the time goes",
    !!timeSamples && `from ${counted(timeSamples, "stack")} of busy workers`,
    h("div.padded", h("ul.shares", shown.map(shareRow)), lock && lockHolder(lock)),
    more,
  );
}

/** @param {WantedLock} lock */
function lockHolder({ name, holder, cause, frame, stack }) {
  return h(
    "div.lock",
    facts([
      ["Most wanted lock", code(name)],
      ["Held by", holder],
      ["The holder is", cause && [causeName(cause), " ", frameName(frame)]],
    ]),
    stack && fold("holder", "The holder's stack", () => frames(stack, frame)),
  );
}
