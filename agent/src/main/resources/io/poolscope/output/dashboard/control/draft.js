// A resize on its way from the form to the pool. Nothing is applied that has not been previewed as
// it stands, on the settings that the pool has.

import { explain, poolPath, withToken } from "../data/api.js";
import { reload, state, update } from "../state.js";
import { differing, only } from "./settings.js";

/**
 * @typedef {object} Field How a setting stands in its field, and how it is read from there.
 * @property {SettingName} name
 * @property {(value: unknown) => string} show
 * @property {(text: string) => unknown} parse
 * @property {string} [pattern]
 * @property {string} [hint]
 * @property {string} [unit]
 */

const WHOLE_NUMBER = { show: String, parse: Number, pattern: "\\d+", hint: "A whole number" };

/** @type {Field[]} */
export const FIELDS = [
  { name: "core", ...WHOLE_NUMBER },
  { name: "max", ...WHOLE_NUMBER },
  {
    name: "queueCapacity",
    show: (value) => (value === -1 ? "unbounded" : String(value)),
    parse: (text) => (text === "unbounded" ? -1 : Number(text)),
    pattern: "\\d+|unbounded",
    hint: 'A whole number, or "unbounded"',
  },
  {
    name: "keepAliveMillis",
    show: (millis) => String(Number(millis) / 1000),
    parse: (text) => Math.round(Number(text) * 1000),
    pattern: "\\d+(\\.\\d+)?",
    hint: "Seconds",
    unit: " (s)",
  },
  { name: "rejection", show: String, parse: String },
];

/** @type {Draft} */
export const BLANK = {
  typed: {},
  seen: null,
  forSeconds: "600",
  reason: "",
  force: false,
  mayForce: false,
  waiting: false,
  outcome: null,
};

/** @param {Pool} pool */
export function draftOf({ name }) {
  return state.drafts.get(name) ?? BLANK;
}

/** @type {(pool: Pool, changes: Partial<Draft>) => Draft} */
export function edit(pool, changes) {
  const draft = { ...draftOf(pool), outcome: null, waiting: false, ...changes };
  state.drafts.set(pool.name, draft);
  update();
  return draft;
}

/** @type {(pool: Pool, overview: Overview, typed: Draft["typed"]) => void} */
export function setTyped(pool, overview, typed) {
  edit(pool, { typed, seen: draftOf(pool).seen ?? seenNow(pool, overview) });
}

/** @type {(pool: Pool, overview: Overview) => NonNullable<Draft["seen"]>} */
function seenNow(pool, { changes }) {
  return { settings: settingsOf(pool), lastChange: changes.at(-1)?.id ?? 0 };
}

/** @param {Pool} pool While a shrink waits, the capacity in force moves by itself. */
export function settingsOf({ settings, queue }) {
  return { ...settings, queueCapacity: queue.requestedCapacity ?? settings.queueCapacity };
}

/** @param {Pool} pool */
export function hasChangedMeanwhile(pool) {
  const { seen, waiting } = draftOf(pool);
  return seen !== null && !waiting && differing(seen.settings, settingsOf(pool)).length > 0;
}

/**
 * Fills the form with these settings, and previews them.
 * @type {(pool: Pool, overview: Overview, settings: Settings) => Promise<void>}
 */
export function propose(pool, overview, settings) {
  const typed = Object.fromEntries(
    FIELDS.filter(({ name }) => settings[name] != null).map(({ name, show }) => [
      name,
      show(settings[name]),
    ]),
  );
  edit(pool, { typed, seen: seenNow(pool, overview) });
  document.getElementById("submit")?.focus();
  return submit(pool, overview);
}

/**
 * Previews the draft, or applies it if it has been previewed.
 * @type {(pool: Pool, overview: Overview) => Promise<void>}
 */
export async function submit(pool, overview) {
  const { waiting, seen, outcome } = draftOf(pool);
  if (waiting) {
    return;
  }
  // Whoever goes on after being shown another's change plans on top of it.
  const sent =
    seen && !hasChangedMeanwhile(pool)
      ? edit(pool, { outcome, waiting: true })
      : edit(pool, { seen: seenNow(pool, overview), waiting: true });
  const result = await send(pool.name, sent).catch((failure) => {
    const { reason, needsForce } = explain(failure);
    return { outcome: { refusal: reason }, mayForce: sent.mayForce || needsForce };
  });
  // An answer to what has been edited since is no preview of the form.
  if (draftOf(pool) === sent) {
    edit(pool, result);
  }
  reload();
}

/** @type {(pool: string, draft: Draft) => Promise<Partial<Draft>>} */
async function send(pool, draft) {
  const previewed = draft.outcome?.preview;
  const preview = await patch(pool, draft, true);
  if (!preview) {
    return { outcome: draft.outcome };
  }
  if (differing(preview.before, preview.after).length === 0) {
    return { outcome: { unchanged: true } };
  }
  const known = previewed?.warnings.map(withoutFigures);
  const news = preview.warnings.filter(
    (warning) => known?.includes(withoutFigures(warning)) === false,
  );
  const applied = previewed && news.length === 0 && (await patch(pool, draft, false));
  return applied ? { ...BLANK, outcome: { applied } } : { outcome: { preview, news } };
}

/** @param {string} warning One that names the queue's length is the same a second later. */
function withoutFigures(warning) {
  return warning.replace(/\d[\d,.]*/g, "");
}

/** @type {(pool: string, draft: Draft, dryRun: boolean) => Promise<Change | null>} */
async function patch(pool, { typed, seen, forSeconds, reason, force }, dryRun) {
  const settings = FIELDS.flatMap(({ name, parse }) => {
    const text = typed[name];
    return text === undefined ? [] : [[name, parse(text)]];
  });
  const answer = await withToken("Changing a pool needs a token.", "PATCH", poolPath(pool), {
    ...Object.fromEntries(settings),
    ...(seen && { expect: only(seen.settings, differing({}, seen.settings)) }),
    ...(forSeconds && { forSeconds: Number(forSeconds) }),
    ...(reason && { reason }),
    force,
    dryRun,
  });
  return /** @type {Change | null} */ (answer);
}
