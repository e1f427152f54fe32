// Loads the page that the location names, and keeps it fresh while the tab is in view.

import { here } from "../links.js";
import { loadPage } from "../routes.js";
import { ofOneJvm, state, update } from "../state.js";
import { Refusal, Restarted, read } from "./api.js";
import { lastKnownSource } from "./saved.js";
import { unlock } from "./unlock.js";

const POLL_MILLIS = 1000;
// A JVM that answers slowly is asked less often.
const REST_FACTOR = 3;
const LONGEST_REST_MILLIS = 3000;
const PAGES_KEPT = 4;

let load = async () => {};
let nextPoll = 0;
let latestRound = 0;

export function refresh() {
  return load();
}

/** @param {Source} source One that never changes. */
export function show(source) {
  load = async () => {
    const hash = here();
    keep(hash, await loadPage(source, hash));
    update();
  };
  refresh();
}

/** @param {Source} source */
export function follow(source) {
  load = () => poll(source);
  refresh();
}

/**
 * @param {string} hash
 * @param {Page} page
 */
function keep(hash, page) {
  state.overview = page.overview;
  state.pages.delete(hash);
  state.pages.set(hash, page);
  if (state.pages.size > PAGES_KEPT) {
    state.pages.delete([...state.pages.keys()][0]);
  }
}

/**
 * Reads now, and from then on each second.
 * @param {Source} source
 */
async function poll(source) {
  clearTimeout(nextPoll);
  const round = ++latestRound;
  if (document.hidden) {
    return;
  }
  const started = performance.now();
  const hash = here();
  const { page, verdict, trouble = null } = await readRound(source, hash);
  if (round !== latestRound) {
    return;
  }
  if (trouble?.kind === "restarted" && !state.paused) {
    const before = state.overview?.agent;
    update({ ...ofOneJvm(), trouble: null, restart: before ? { at: Date.now(), before } : null });
    nextPoll = setTimeout(refresh, state.restart ? 0 : POLL_MILLIS);
    return;
  }
  if (page && !isHeld(hash)) {
    keep(hash, page);
  }
  const wasLocked = state.trouble?.kind === "locked";
  if (trouble?.kind !== "locked") {
    const rest = Math.min(REST_FACTOR * (performance.now() - started), LONGEST_REST_MILLIS);
    nextPoll = setTimeout(refresh, Math.max(POLL_MILLIS, rest));
  }
  update({ trouble, liveVerdict: verdict, ...(!trouble && { answeredAt: Date.now() }) });
  if (trouble?.kind === "locked" && !wasLocked) {
    await unlock("This agent shows its data only to a token's holder.");
  }
}

/** @param {string} hash */
function isHeld(hash) {
  return state.paused && state.pages.has(hash);
}

/**
 * @param {Source} source
 * @param {string} hash
 * @returns {Promise<{page?: Page | null, verdict?: string, trouble?: Trouble}>}
 */
async function readRound(source, hash) {
  try {
    if (isHeld(hash)) {
      return { verdict: /** @type {Verdict} */ (await read("findings")).verdict };
    }
    const page = await loadPage(source, hash);
    return { page, verdict: page.overview.verdict };
  } catch (failure) {
    const known = state.pages.has(hash) ? null : state.overview;
    return {
      page: known && (await loadPage(lastKnownSource(known), hash)),
      trouble: troubleOf(failure),
    };
  }
}

/**
 * @param {unknown} failure
 * @returns {Trouble}
 */
function troubleOf(failure) {
  if (failure instanceof Restarted) {
    return { kind: "restarted" };
  }
  if (failure instanceof Refusal) {
    return { kind: failure.status === 401 ? "locked" : "refused", message: failure.message };
  }
  return { kind: failure instanceof Error && failure.name === "TimeoutError" ? "slow" : "gone" };
}
