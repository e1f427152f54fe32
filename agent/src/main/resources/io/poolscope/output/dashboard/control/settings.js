// A pool's settings by name, and how two sets of them differ.

import { h } from "../ui/dom.js";
import { count, duration, isUnbounded, UNKNOWN } from "../ui/format.js";
import { facts } from "../ui/parts.js";

/** @param {Figure} [value] */
const bound = (value) => (isUnbounded(value) ? "unbounded" : count(value));

/** @type {Record<SettingName, {label: string, text: (settings: Settings) => string}>} */
export const SETTINGS = {
  core: { label: "Core threads", text: ({ core }) => bound(core) },
  max: { label: "Max threads", text: ({ max }) => bound(max) },
  queueCapacity: { label: "Queue capacity", text: ({ queueCapacity }) => bound(queueCapacity) },
  keepAliveMillis: {
    label: "Keep-alive",
    text: ({ keepAliveMillis }) => duration(keepAliveMillis),
  },
  allowCoreTimeout: {
    label: "Core threads time out",
    text: ({ allowCoreTimeout }) => (allowCoreTimeout ? "yes" : "no"),
  },
  rejection: { label: "Rejection", text: ({ rejection }) => rejection ?? UNKNOWN },
};
const NAMES = /** @type {SettingName[]} */ (Object.keys(SETTINGS));

/** @param {Overview} overview A saved report has no such field. */
export function canChange({ control }) {
  return control === "on";
}

/**
 * The settings that `after` names and `before` has otherwise.
 * @type {(before: Settings, after: Settings) => SettingName[]}
 */
export function differing(before, after) {
  return NAMES.filter((name) => after[name] != null && after[name] !== before[name]);
}

/** @type {(settings: Settings, names: SettingName[]) => Settings} */
export function only(settings, names) {
  return Object.fromEntries(names.map((name) => [name, settings[name]]));
}

/** @param {Settings} settings */
export function settingList(settings) {
  return facts(
    differing({}, settings).map((name) => [SETTINGS[name].label, SETTINGS[name].text(settings)]),
  );
}

/**
 * False if there are none.
 * @type {(before: Settings, after: Settings) => Described | false}
 */
export function differences(before, after) {
  return facts(
    differing(before, after).map((name) => {
      const { label, text } = SETTINGS[name];
      return [label, [text(before), " → ", h("strong", text(after))]];
    }),
  );
}

/** @param {Change} change */
export function changeSummary({ before, after }) {
  const parts = differing(before, after).map((name) => {
    const { label, text } = SETTINGS[name];
    return `${label.toLowerCase()} ${text(before)}\u00a0→\u00a0${text(after)}`;
  });
  return parts.join(", ") || "the settings stay as they are";
}
