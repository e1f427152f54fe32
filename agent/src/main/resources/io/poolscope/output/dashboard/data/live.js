// The source that asks the agent.

import { state } from "../state.js";
import { explain, isRefusal, poolPath, Refusal, read } from "./api.js";
import { storedToken } from "./token.js";

// Each advice replays the pool's load in the JVM.
const ADVICE_MILLIS = 10_000;
const STACKS_MILLIS = 3000;
const EARLIER_HISTORY_MILLIS = 10_000;

/** @returns {Source} */
export function liveSource() {
  return {
    overview,
    pool: (name) => unlessGone(poolPath(name)),
    group: (name) => unlessGone(`thread-groups/${encodeURIComponent(name)}`),
    failures,
    stacks: (row) =>
      seldom(row ? `stacks?pool=${encodeURIComponent(row)}` : "stacks", STACKS_MILLIS),
    advice,
    tunings: async () => /** @type {{tunings: Tuning[]}} */ (await read("tunings")).tunings,
    earlierHistory: async () => {
      /** @type {{earlierHistory: HistoryExcerpt[]}} */
      const answer = await seldom("incidents?history=true", EARLIER_HISTORY_MILLIS);
      return answer.earlierHistory;
    },
  };
}

/** @type {Source["overview"]} */
async function overview(historySeconds) {
  /** @type {[Stats, Verdict, ChangeLog]} */
  const [stats, found, log] = await Promise.all([
    read(historySeconds ? `stats?history=${historySeconds}` : "stats"),
    read("findings?all=true"),
    read("changes"),
  ]);
  return {
    ...stats,
    ...found,
    ...log,
    findings: found.findings.filter((finding) => !finding.resolved),
    resolvedFindings: found.findings.filter((finding) => finding.resolved),
  };
}

/** @type {Source["failures"]} */
async function failures() {
  /** @type {[Pick<Silent, "failures" | "droppedFutures">, Pick<Silent, "leaks" | "caches">]} */
  const [failed, left] = await Promise.all([read("failures"), read("leaks")]);
  return { ...failed, ...left, hidesMessages: storedToken() === null };
}

/** @type {Source["advice"]} */
async function advice(pool, aimMillis) {
  try {
    return await seldom(`${poolPath(pool)}/advice?waitP95Millis=${aimMillis}`, ADVICE_MILLIS);
  } catch (failure) {
    if (failure instanceof Refusal) {
      return explain(failure);
    }
    throw failure;
  }
}

/**
 * @template Answer
 * @param {string} path
 * @returns {Promise<Answer | null>}
 */
async function unlessGone(path) {
  try {
    return await read(path);
  } catch (failure) {
    if (isRefusal(failure, 404)) {
      return null;
    }
    throw failure;
  }
}

/**
 * The last answer, until it is that old.
 * @template Answer
 * @param {string} path
 * @param {number} millis
 * @returns {Promise<Answer>}
 */
function seldom(path, millis) {
  const { answers } = state;
  const now = performance.now();
  for (const [asked, { expires }] of answers) {
    if (expires < now) {
      answers.delete(asked);
    }
  }
  const kept = answers.get(path) ?? { expires: now + millis, answer: read(path) };
  answers.set(path, kept);
  kept.answer.catch(() => answers.delete(path));
  return /** @type {Promise<Answer>} */ (kept.answer);
}
