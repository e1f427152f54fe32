// Says how fresh the figures are.

import { h } from "./dom.js";
import { clock, elapsed, moment } from "./format.js";
import { icon } from "./parts.js";
import { unlock } from "./polling.js";
import { state } from "./state.js";

const STALE_MILLIS = 5000;

export function isStale() {
  return !state.saved && (state.trouble !== null || Date.now() - state.answeredAt > STALE_MILLIS);
}

export function freshness() {
  if (state.saved) {
    return h("span.freshness", `Saved report, ${moment(state.data.time)}`);
  }
  if (isStale()) {
    return h("span.freshness.lost", `Not live for ${elapsed(Date.now() - state.answeredAt)}`);
  }
  return state.data ? h("span.freshness.live", "Live") : h("span.freshness", "Connecting");
}

export function staleBanner() {
  if (!isStale()) {
    return null;
  }
  const [headline, explanation] = staleReason(state.trouble ?? {});
  return h(
    "div.notice.stale-banner",
    { key: "stale", role: "alert" },
    icon("warning"),
    h(
      "p",
      h("strong", headline),
      ` ${explanation}`,
      state.data && ` The figures below are from ${clock(state.data.time)}.`,
    ),
    state.trouble?.locked &&
      h("button", { type: "button", onclick: () => unlock("") }, "Enter the token"),
  );
}

function staleReason({ locked, gone, message }) {
  if (locked) {
    return ["A token is needed.", "This agent shows its data only to a token's holder."];
  }
  if (gone) {
    return [
      "The JVM is gone, or out of reach.",
      "It has ended, the agent was detached, or a tunnel has closed.",
    ];
  }
  return message
    ? ["The agent refuses.", message]
    : ["The data is stale.", "The JVM does not answer: it may be paused or overloaded."];
}
