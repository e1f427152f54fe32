// A pool's tuning: its start, each of its steps, and its end.

import { explain, poolPath, withToken } from "../data/api.js";
import { reload, state, update } from "../state.js";
import { button, checkbox, choice, firstFew, form } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { clock, count, counted, duration, rate } from "../ui/format.js";
import { card, prose, remark, tag } from "../ui/parts.js";
import { aimChoice } from "./advice.js";
import { canChange } from "./settings.js";

const FIRST_STEPS = 6;
const LENGTHS = [
  ["", "No, find the size once"],
  ["600", "For 10 minutes"],
  ["3600", "For 1 hour"],
  ["86400", "For 1 day"],
];
/** @type {Record<string, string[]>} */
const STATES = {
  running: ["info", "Running"],
  met: ["healthy", "The aim is met"],
  "not-met": ["warning", "The aim is not met"],
  stopped: ["info", "Stopped"],
};
/** @type {Record<string, string>} */
const DECISIONS = {
  grow: "grow to",
  shrink: "shrink to",
  "step-back": "step back to",
  wait: "wait at",
  keep: "keep",
};

/** @type {(pool: Pool, tuning: Tuning | undefined, overview: Overview) => Content} */
export function tuningCard(pool, tuning, overview) {
  const mayTune = canChange(overview) && pool.settings.max != null;
  const { refused } = formOf(pool);
  const [level, label] = STATES[tuning?.state ?? ""] ?? [];
  const runs = tuning?.state === "running";
  return (
    (mayTune || tuning) &&
    card(
      "Tuning",
      label ? tag(label, level) : "finds the size by trying",
      tuning && progress(tuning),
      refused && h("div.padded", { role: "alert" }, remark("critical", refused.reason)),
      mayTune &&
        (runs
          ? h(
              "div.actions.padded",
              button("Stop tuning", () => send(pool, "DELETE")),
            )
          : startForm(pool)),
    )
  );
}

/** @param {Pool} pool */
function formOf({ name }) {
  return state.tuningForms.get(name) ?? {};
}

/** @type {(pool: Pool, changes: TuningForm) => void} */
function edit(pool, changes) {
  state.tuningForms.set(pool.name, { ...formOf(pool), ...changes });
  update();
}

/** @type {(pool: Pool, method: string, body?: object) => Promise<void>} */
async function send(pool, method, body) {
  const path = `${poolPath(pool.name)}/tuning`;
  const refused = await withToken("Tuning a pool needs a token.", method, path, body).then(
    () => null,
    explain,
  );
  edit(pool, { refused });
  reload();
}

/** @param {Pool} pool */
function startForm(pool) {
  const { maxThreads = "", forSeconds = "", force = false, refused } = formOf(pool);
  const start = () =>
    send(pool, "POST", {
      maxThreads: Number(maxThreads),
      waitP95Millis: state.aimMillis,
      ...(forSeconds && { forSeconds: Number(forSeconds) }),
      force,
    });
  return form(
    start,
    h(
      "div.fields",
      h(
        "label.field",
        "Threads to try at most",
        h("input", {
          value: maxThreads,
          required: true,
          pattern: "\\d+",
          title: "A whole number",
          inputmode: "numeric",
          autocomplete: "off",
          oninput: (event) => edit(pool, { maxThreads: event.target.value }),
        }),
      ),
      h("label.field", "Aim for the p95 wait", aimChoice()),
      h(
        "label.field.whole",
        "Follow the load",
        choice(LENGTHS, {
          value: forSeconds,
          oninput: (event) => edit(pool, { forSeconds: event.target.value }),
        }),
      ),
    ),
    (force || refused?.needsForce) &&
      checkbox("Accept that risk", force, (checked) => edit(pool, { force: checked })),
    h("div.actions", h("button", "Start tuning")),
  );
}

/** @param {Tuning} tuning */
function progress({
  id,
  operator,
  since,
  until,
  maxThreads,
  waitP95Millis,
  summary,
  steps,
  dropped,
}) {
  const [shown, more] = firstFew(`steps ${id}`, steps.toReversed(), FIRST_STEPS);
  return [
    h(
      "div.stack.padded",
      h("p", { "aria-live": "polite" }, summary ? prose(summary) : "It measures before each step."),
      h(
        "p.faint",
        `Started at ${clock(since)} by ${operator}, for a p95 wait of ${duration(waitP95Millis)} with up to ${counted(maxThreads, "thread")}`,
        until && `, until ${clock(until)}`,
        dropped > 0 && `. The first ${count(dropped)} steps are no longer kept`,
        ".",
      ),
    ),
    shown.length > 0 && h("ol.entries.steps", { reversed: true }, shown.map(stepEntry)),
    more,
  ];
}

/** @param {TuningStep} step */
function stepEntry({
  time,
  threads,
  throughput,
  waitP95Millis,
  runMillis,
  decision,
  nextThreads,
  reason,
}) {
  return h(
    "li",
    { key: time },
    h(
      "div.entry-head",
      h(
        "strong",
        `At ${counted(threads, "thread")}: ${DECISIONS[decision] ?? decision} ${count(nextThreads)}`,
      ),
      h("span.aside", clock(time)),
    ),
    h(
      "p",
      `${rate(throughput)} tasks/s · p95 wait ${duration(waitP95Millis)} · run ${duration(runMillis)}`,
    ),
    h("p.faint", prose(reason)),
  );
}
