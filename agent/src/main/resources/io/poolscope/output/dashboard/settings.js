// A pool's settings by name, and how two sets of them differ.

import { h } from "./dom.js";
import { count, duration, isUnbounded } from "./format.js";
import { facts } from "./parts.js";

const bound = (value) => (isUnbounded(value) ? "unbounded" : count(value));

export const SETTINGS = {
  core: { label: "Core threads", format: bound },
  max: { label: "Max threads", format: bound },
  queueCapacity: { label: "Queue capacity", format: bound },
  keepAliveMillis: { label: "Keep-alive", format: duration },
  allowCoreTimeout: { label: "Core threads time out", format: (yes) => (yes ? "yes" : "no") },
  rejection: { label: "Rejection", format: String },
};

export function settingList(settings) {
  return facts(
    Object.entries(SETTINGS).map(([name, { label, format }]) => [
      label,
      settings[name] != null && format(settings[name]),
    ]),
  );
}

/** The settings that `after` names and `before` has otherwise, or false if there are none. */
export function differences(before, after) {
  return facts(
    Object.entries(SETTINGS)
      .filter(([name]) => after[name] != null && after[name] !== before[name])
      .map(([name, { label, format }]) => [
        label,
        [format(before[name]), " → ", h("strong", format(after[name]))],
      ]),
  );
}
