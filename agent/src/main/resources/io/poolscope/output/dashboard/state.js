// All that the page is drawn from.

/** What belongs to one JVM, and goes when another takes its port. */
export function ofOneJvm() {
  return {
    /** @type {string | null} The agent that the figures are from. */
    instance: null,
    /** @type {Map<string, Page>} The last few, by location, so that the way back is at once. */
    pages: new Map(),
    /** @type {Overview | null} The newest, from any page. */
    overview: null,
    /** @type {Map<string, {expires: number, answer: Promise<unknown>}>} Those asked for seldom. */
    answers: new Map(),
    /** @type {Map<string, Draft>} By pool or group, as the next three. */
    drafts: new Map(),
    /** @type {Map<string, TuningForm>} */
    tuningForms: new Map(),
    /** @type {Map<string, FlameView>} */
    flames: new Map(),
    /** @type {Map<string, HeldWorkers>} */
    heldWorkers: new Map(),
    /** @type {{id: number, reason: string} | null} */
    refusedChange: null,
  };
}

export const state = {
  ...ofOneJvm(),
  /** When the agent last answered, and why it has not since. */
  answeredAt: Date.now(),
  /** @type {Trouble | null} */
  trouble: null,
  /** @type {{at: number, before: Agent} | null} */
  restart: null,
  paused: false,
  /** @type {string | undefined} The verdict goes on being read while the page is paused. */
  liveVerdict: undefined,
  theme: matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light",
  search: "",
  /** @type {{column: string, descending: boolean} | null} */
  sort: null,
  chartSeconds: 300,
  aimMillis: 100,
  /** @type {Set<string>} The keys of the folds and long lists that are open. */
  unfolded: new Set(),
};

const listeners = new EventTarget();

/**
 * @param {"update" | "outdated"} event
 * @param {() => unknown} listener
 */
export function on(event, listener) {
  listeners.addEventListener(event, listener);
}

/**
 * Changes the state, if changes are given, and draws the page again.
 * @param {Partial<typeof state>} [changes]
 */
export function update(changes) {
  Object.assign(state, changes);
  listeners.dispatchEvent(new Event("update"));
}

/**
 * The same, after something that the figures do not show yet. It ends a pause.
 * @param {Partial<typeof state>} [changes]
 */
export function reload(changes) {
  update({ ...changes, paused: false });
  listeners.dispatchEvent(new Event("outdated"));
}
