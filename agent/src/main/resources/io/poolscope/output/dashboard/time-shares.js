// Where the workers' time goes.

import { h } from "./dom.js";
import { counted, percent, words } from "./format.js";
import { card, code, facts, firstFew, fold, frames, meter, nothing, prose } from "./parts.js";

const CAUSES = {
  cpu: "On the CPU",
  "db-connection": "Waiting for a database connection",
  "db-query": "In a database query",
  "client-connection": "Waiting for a client connection",
  "remote-call": "In a remote call",
  lock: "Waiting for a lock",
  subtask: "Waiting for a subtask",
  sleep: "Sleeping",
  disk: "On the disk",
  gc: "In garbage collection",
  "rate-limit": "Waiting for a rate limiter",
  "child-process": "Waiting for a child process",
  logging: "Waiting for the logger",
  unknown: "Not recognised",
};

export function causeName(cause) {
  return CAUSES[cause] ?? words(cause);
}

export function shareRow({ cause, share, library, frame }) {
  return h(
    "li.share",
    h("span.number.strong", percent(share)),
    meter(share),
    h("span", causeName(cause), library && h("span.faint", ` · ${library}`), " ", prose(frame)),
  );
}

export function timeCard(pool) {
  const title = "Where the time goes";
  if (!pool.time) {
    return card(title, null, nothing("No busy worker has been sampled yet."));
  }
  const [shown, more] = firstFew(`time ${pool.name}`, pool.time, 6);
  return card(
    title,
    `from ${counted(pool.timeSamples, "stack")} of busy workers`,
    h("div.padded", h("ul.shares", shown.map(shareRow)), pool.lock && lockHolder(pool.lock)),
    more,
  );
}

function lockHolder(lock) {
  return h(
    "div.lock",
    facts([
      ["Most wanted lock", code(lock.name)],
      ["Held by", lock.holder],
      ["The holder is", lock.cause && [causeName(lock.cause), " ", prose(lock.frame)]],
    ]),
    lock.stack && fold("holder", "The holder's stack", () => frames(lock.stack, lock.frame)),
  );
}
