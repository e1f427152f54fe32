// The resize form. Nothing is applied that has not been previewed as it stands.

import { explain, poolPath, withToken } from "./api.js";
import { h } from "./dom.js";
import { duration } from "./format.js";
import { card, icon, nothing } from "./parts.js";
import { refresh } from "./polling.js";
import { differences, SETTINGS, settingList } from "./settings.js";
import { state, update } from "./state.js";

const POLICIES = ["abort", "caller-runs", "discard", "discard-oldest"];
const TIME_LIMITS = [
  ["60", "After 1 minute"],
  ["600", "After 10 minutes"],
  ["3600", "After 1 hour"],
  ["", "Never"],
];

/** How each setting stands in its field, and how it is read from there. */
const FIELDS = {
  core: { show: String, parse: Number, pattern: "\\d+", hint: "A whole number" },
  max: { show: String, parse: Number, pattern: "\\d+", hint: "A whole number" },
  queueCapacity: {
    show: (value) => (value === -1 ? "unbounded" : String(value)),
    parse: (text) => (text === "unbounded" ? -1 : Number(text)),
    pattern: "\\d+|unbounded",
    hint: 'A whole number, or "unbounded"',
  },
  keepAliveMillis: {
    show: (millis) => String(millis / 1000),
    parse: (text) => Math.round(text * 1000),
    pattern: "\\d+(\\.\\d+)?",
    hint: "Seconds",
    unit: " (s)",
  },
  rejection: { show: String, parse: String },
};

let draft = blankDraft(null);

function blankDraft(pool) {
  return {
    pool,
    typed: {},
    forSeconds: "600",
    reason: "",
    force: false,
    mayForce: false,
    outcome: null,
  };
}

function edit(changes) {
  draft = { ...draft, outcome: null, ...changes };
  update();
}

export function canChange() {
  return !state.saved && state.data.control === "on";
}

/** Fills the form with these settings, and previews them. */
export function propose(settings) {
  const given = Object.keys(FIELDS).filter((name) => settings[name] != null);
  edit({
    typed: Object.fromEntries(given.map((name) => [name, FIELDS[name].show(settings[name])])),
  });
  document.getElementById("submit").focus();
  return submit();
}

/** Previews the draft, or applies it if it has been previewed. */
async function submit() {
  const sent = draft;
  if (sent.outcome?.waiting) {
    return;
  }
  const dryRun = !sent.outcome?.preview;
  const body = {
    ...Object.fromEntries(
      Object.entries(sent.typed).map(([name, text]) => [name, FIELDS[name].parse(text)]),
    ),
    ...(sent.forSeconds && { forSeconds: Number(sent.forSeconds) }),
    ...(sent.reason && { reason: sent.reason }),
    force: sent.force,
    dryRun,
  };
  edit({ outcome: { ...sent.outcome, waiting: true } });
  const awaited = draft;
  const result = await withToken(
    "Changing a pool needs a token.",
    "PATCH",
    poolPath(sent.pool),
    body,
  ).then(
    (change) =>
      change &&
      (change.id === null
        ? previewed(change)
        : { ...blankDraft(sent.pool), outcome: { applied: change } }),
    (failure) => ({
      outcome: { refusal: explain(failure) },
      mayForce: sent.mayForce || failure.needsForce,
    }),
  );
  // An answer to what has been edited since is no preview of the form.
  if (draft === awaited) {
    edit(result);
  }
  await refresh();
}

function previewed(change) {
  return {
    outcome: differences(change.before, change.after) ? { preview: change } : { unchanged: true },
  };
}

export function settingsCard({ name, settings }) {
  if (draft.pool !== name) {
    draft = blankDraft(name);
  }
  const offered = Object.keys(FIELDS).filter((setting) => settings[setting] != null);
  if (offered.length === 0) {
    return card("Settings", null, nothing("This kind of pool has none."));
  }
  if (!canChange()) {
    return card(
      "Settings",
      !state.saved && "control is off",
      h("div.padded", settingList(settings)),
    );
  }
  const onsubmit = (event) => {
    event.preventDefault();
    submit();
  };
  const typedIn = (field) => (event) => edit({ [field]: event.target.value });
  return card(
    "Resize",
    null,
    h(
      "form.stack.padded",
      { onsubmit },
      h(
        "div.fields",
        offered.map((setting) => settingField(setting, settings[setting])),
        h(
          "label.field",
          "Undo by itself",
          choice(TIME_LIMITS, { value: draft.forSeconds, oninput: typedIn("forSeconds") }),
        ),
        h(
          "label.field.whole",
          "Reason",
          h("input", {
            value: draft.reason,
            maxlength: 200,
            placeholder: "For the change log",
            oninput: typedIn("reason"),
          }),
        ),
      ),
      h("div", { role: "status" }, draft.outcome && outcomeNote(draft.outcome)),
      draft.mayForce &&
        h(
          "label.check",
          h("input", {
            type: "checkbox",
            checked: draft.force,
            onchange: (event) => edit({ force: event.target.checked }),
          }),
          "Force it",
        ),
      h(
        "div.actions",
        h(
          "button",
          { id: "submit", class: draft.outcome?.preview && "primary" },
          draft.outcome?.preview ? "Apply" : "Preview",
        ),
        Object.keys(draft.typed).length > 0 &&
          h("button", { type: "button", onclick: () => edit(blankDraft(name)) }, "Discard"),
      ),
    ),
  );
}

function settingField(name, current) {
  const { show, pattern, hint, unit } = FIELDS[name];
  const props = {
    value: draft.typed[name] ?? show(current),
    oninput: (event) => edit({ typed: { ...draft.typed, [name]: event.target.value } }),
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

export function choice(options, props) {
  return h(
    "select",
    props,
    options.map(([value, label]) => h("option", { value }, label)),
  );
}

export function remark(level, sentence) {
  return h("p.remark", icon(level), h("span", sentence));
}

function outcomeNote({ preview, applied, refusal, unchanged }) {
  if (refusal || unchanged) {
    return h(
      "div.outcome",
      refusal ? remark("critical", refusal) : remark("info", "That would change nothing."),
    );
  }
  const change = preview ?? applied;
  const limit = draft.forSeconds
    ? `It will undo itself after ${duration(draft.forSeconds * 1000)}.`
    : "It will stay until it is undone.";
  return (
    change &&
    h(
      "div.outcome",
      applied
        ? remark("healthy", `Applied, as change ${applied.id}.`)
        : h("strong", "Preview: nothing has changed yet"),
      preview && [differences(change.before, change.after), h("p.faint", limit)],
      change.warnings.map((warning) => remark("warning", warning)),
    )
  );
}
