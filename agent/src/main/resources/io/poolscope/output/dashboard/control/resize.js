// The resize form.

import { button, checkbox, choice, form } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { clock, duration } from "../ui/format.js";
import { card, nothing, remark } from "../ui/parts.js";
import {
  BLANK,
  draftOf,
  edit,
  FIELDS,
  hasChangedMeanwhile,
  setTyped,
  settingsOf,
  submit,
} from "./draft.js";
import { canChange, differences, SETTINGS, settingList } from "./settings.js";

const POLICIES = ["abort", "caller-runs", "discard", "discard-oldest"];
const TIME_LIMITS = [
  ["60", "After 1 minute"],
  ["600", "After 10 minutes"],
  ["3600", "After 1 hour"],
  ["", "Never"],
];

/** @type {(pool: Pool, overview: Overview) => Described} */
export function settingsCard(pool, overview) {
  const offered = FIELDS.filter(({ name }) => pool.settings[name] != null);
  if (offered.length === 0) {
    return card("Settings", null, nothing("This kind of pool has none."));
  }
  if (!canChange(overview)) {
    const why = overview.control === "off" && "control is off";
    return card("Settings", why, h("div.padded", settingList(pool.settings)));
  }
  const draft = draftOf(pool);
  const isOvertaken = hasChangedMeanwhile(pool);
  const applies = !isOvertaken && draft.outcome?.preview !== undefined;
  const nextStep = isOvertaken ? "Preview mine on top" : "Preview";
  return card(
    "Resize",
    null,
    form(
      () => submit(pool, overview),
      h(
        "div.fields",
        offered.map((field) => settingField(field, pool, overview)),
        h(
          "label.field",
          "Undo by itself",
          choice(TIME_LIMITS, {
            value: draft.forSeconds,
            oninput: (event) => edit(pool, { forSeconds: event.target.value }),
          }),
        ),
        h(
          "label.field.whole",
          "Reason",
          h("input", {
            value: draft.reason,
            maxlength: 200,
            placeholder: "For the change log",
            oninput: (event) => edit(pool, { reason: event.target.value }),
          }),
        ),
      ),
      h("div", { role: "status" }, isOvertaken ? othersChange(pool, overview) : outcomeNote(draft)),
      draft.mayForce && checkbox("Force it", draft.force, (force) => edit(pool, { force })),
      h(
        "div.actions",
        h("button", { id: "submit", class: applies && "primary" }, applies ? "Apply" : nextStep),
        draft.seen && button("Discard", () => edit(pool, BLANK)),
      ),
    ),
  );
}

/** @type {(field: (typeof FIELDS)[number], pool: Pool, overview: Overview) => Described} */
function settingField({ name, show, pattern, hint, unit }, pool, overview) {
  const { typed } = draftOf(pool);
  const current = show(pool.settings[name]);
  /** @type {Props} */
  const props = {
    value: typed[name] ?? current,
    oninput: (event) => setTyped(pool, overview, { ...typed, [name]: event.target.value }),
  };
  const policies = POLICIES.includes(current) ? POLICIES : [current];
  return h(
    "label.field",
    { key: name },
    `${SETTINGS[name].label}${unit ?? ""}`,
    name === "rejection"
      ? choice(
          policies.map((policy) => [policy, policy]),
          props,
        )
      : h("input", { ...props, pattern, title: hint, required: true, autocomplete: "off" }),
  );
}

/** @type {(pool: Pool, overview: Overview) => Content} */
function othersChange(pool, { changes }) {
  const { seen } = draftOf(pool);
  const latest = changes.findLast((change) => change.pool === pool.name);
  const who = seen && latest && latest.id > seen.lastChange && latest;
  return (
    seen &&
    h(
      "div.outcome",
      remark("warning", "The pool was changed after you began. Yours has not been applied."),
      differences(seen.settings, settingsOf(pool)),
      who &&
        h(
          "p.faint",
          `Change ${who.id}, at ${clock(who.time)} by ${who.operator}`,
          who.reason && `: ${who.reason}`,
        ),
    )
  );
}

/** @param {Draft} draft */
function outcomeNote({ outcome, forSeconds }) {
  const { preview, news = [], applied, refusal, unchanged } = outcome ?? {};
  const limit = forSeconds
    ? `It will undo itself after ${duration(Number(forSeconds) * 1000)}.`
    : "It will stay until it is undone.";
  const heading =
    news.length > 0
      ? "Not applied: there is a new warning since the preview"
      : "Preview: nothing has changed yet";
  return (
    outcome &&
    h(
      "div.outcome",
      refusal && remark("critical", refusal),
      unchanged && remark("info", "That would change nothing."),
      applied && remark("healthy", `Applied, as change ${applied.id}.`),
      preview && [
        h("strong", heading),
        differences(preview.before, preview.after),
        h("p.faint", limit),
      ],
      (preview ?? applied)?.warnings.map((warning) => remark("warning", warning)),
    )
  );
}
