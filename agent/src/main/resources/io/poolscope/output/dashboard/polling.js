// Keeps the state's data fresh while the tab is in view.

import { poolPath, Refusal, read, withToken } from "./api.js";
import { state, update } from "./state.js";

export const SPARKLINE_SECONDS = 60;
const POLL_MILLIS = 1000;
// A JVM that answers slowly is asked less often.
const REST_FACTOR = 3;
const LONGEST_REST_MILLIS = 3000;

let nextPoll;
let latestRound = 0;

/** Reads now, and from then on each second. */
export async function refresh() {
  clearTimeout(nextPoll);
  if (state.saved || document.hidden) {
    return;
  }
  const round = ++latestRound;
  const started = performance.now();
  const outcome = await readAll(state.pool).then(
    (data) => ({ data, answeredAt: Date.now(), trouble: null }),
    (failure) => ({ trouble: troubleOf(failure) }),
  );
  if (round !== latestRound) {
    return;
  }
  if (outcome.trouble?.locked) {
    const firstTime = !state.trouble?.locked;
    update(outcome);
    if (firstTime) {
      await unlock("This agent shows its data only to a token's holder.");
    }
    return;
  }
  const rest = Math.min(REST_FACTOR * (performance.now() - started), LONGEST_REST_MILLIS);
  nextPoll = setTimeout(refresh, Math.max(POLL_MILLIS, rest));
  update(outcome);
}

/** Gets a token that the agent takes, and reads again with it. */
export async function unlock(reason) {
  // If the agent does not answer, the next reading says so.
  if (await withToken(reason, "GET", "leaks").catch(() => true)) {
    await refresh();
  }
}

async function readAll(pool) {
  const [stats, found, log, ...ofPool] = await Promise.all([
    read(pool === null ? `stats?history=${SPARKLINE_SECONDS}` : "stats"),
    read("findings?all=true"),
    read("changes"),
    ...(pool === null ? [] : [readDetail(pool), read("failures"), read("leaks")]),
  ]);
  return Object.assign({}, stats, found, log, ...ofPool, {
    findings: found.findings.filter((finding) => !finding.resolved),
    resolvedFindings: found.findings.filter((finding) => finding.resolved),
  });
}

function readDetail(pool) {
  return read(poolPath(pool)).then(
    (detail) => ({ detail }),
    (failure) => (failure.status === 404 ? {} : Promise.reject(failure)),
  );
}

function troubleOf(failure) {
  if (failure instanceof Refusal) {
    return { locked: failure.status === 401, message: failure.message };
  }
  return { gone: failure.name !== "TimeoutError" };
}
