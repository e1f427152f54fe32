// Says how fresh the figures are, and when they are another JVM's than before.

import { unlock } from "../data/unlock.js";
import { reload, state, update } from "../state.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { clock, elapsed, words } from "../ui/format.js";
import { icon } from "../ui/parts.js";

const STALE_MILLIS = 5000;
const LOCKED = "This agent shows its data only to a token's holder.";
/** @type {Record<Trouble["kind"], string[]>} */
const REASONS = {
  locked: ["A token is needed.", LOCKED],
  gone: [
    "The JVM is gone, or out of reach.",
    "It has ended, the agent was detached, or a tunnel has closed.",
  ],
  slow: ["The data is stale.", "The JVM does not answer: it may be paused or overloaded."],
  refused: ["The agent refuses."],
  restarted: ["The JVM has been restarted.", "Resume to see the new one."],
};

export function isStale() {
  return (
    !state.overview?.saved &&
    (state.trouble !== null || Date.now() - state.answeredAt > STALE_MILLIS)
  );
}

/** @type {(overview: Overview | undefined, holdsSelection: boolean) => Described} */
export function freshness(overview, holdsSelection) {
  if (overview?.saved) {
    return h("span.freshness", overview.saved);
  }
  if (isStale()) {
    return h("span.freshness.lost", `Not live for ${elapsed(Date.now() - state.answeredAt)}`);
  }
  if (state.paused && overview?.time) {
    return h("span.freshness.lost", `Paused at ${clock(overview.time)}`);
  }
  if (!overview) {
    return h("span.freshness", "Connecting");
  }
  return holdsSelection
    ? h("span.freshness.lost", "Selection held")
    : h("span.freshness.live", "Live");
}

/** @param {Overview} [overview] */
export function notices(overview) {
  return h(
    "div.notices",
    isStale() ? staleNotice(overview?.time) : overview && verdictMeanwhile(overview),
    state.restart && restartNotice(state.restart),
  );
}

/** @type {(key: string, headline: string, explanation: Content, action?: Content) => Described} */
function notice(key, headline, explanation, action) {
  return h(
    "div.notice.warning",
    { key, role: "alert" },
    icon("warning"),
    h("p", h("strong", headline), " ", explanation),
    action,
  );
}

/** @param {string | null} [time] */
function staleNotice(time) {
  const { kind, message } = state.trouble ?? { kind: "slow" };
  const [headline, explanation = message] = REASONS[kind];
  return notice(
    "stale",
    headline,
    [explanation, time && ` The figures below are from ${clock(time)}.`],
    kind === "locked" && button("Enter the token", () => unlock(LOCKED)),
  );
}

/**
 * A page that is paused must not go on saying that all is well.
 * @param {Overview} overview
 */
function verdictMeanwhile({ verdict }) {
  const now = state.liveVerdict;
  return (
    state.paused &&
    (now === "critical" || now === "warning") &&
    now !== verdict &&
    notice(
      "meanwhile",
      `${words(now)} now.`,
      "That has changed since the page was paused.",
      button("Show it", () => reload()),
    )
  );
}

/** @param {{at: number, before: Agent}} restart */
function restartNotice({ at, before }) {
  return notice(
    "restart",
    "The JVM has been restarted.",
    `Or another agent has its port. Until ${clock(at)} this page showed ${before.app}, pid ${before.pid}, and none of those figures are left.`,
    button("Dismiss", () => update({ restart: null })),
  );
}
