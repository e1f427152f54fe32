// Single values as people read them. What is unknown is a dash.

export const UNKNOWN = "–";
const LARGEST_INT = 2 ** 31 - 1;
const WHOLE = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
const COMPACT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });
const CLOCK = new Intl.DateTimeFormat("en-GB", { timeStyle: "medium" });
const MOMENT = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "long" });
const TIME_UNITS = [
  [172_800_000, 86_400_000, "d"],
  [7_200_000, 3_600_000, "h"],
  [120_000, 60_000, "min"],
  [999.5, 1000, "s"],
  [0.9995, 1, "ms"],
  [0, 0.001, "µs"],
];

export function count(value) {
  if (value == null) {
    return UNKNOWN;
  }
  return (value < 1e6 ? WHOLE : COMPACT).format(value);
}

export function rate(value) {
  return value == null || value >= 100 ? count(value) : String(Math.round(value * 10) / 10);
}

export function cores(value) {
  return value == null ? UNKNOWN : String(Number(value.toFixed(2)));
}

export function duration(millis) {
  if (millis == null) {
    return UNKNOWN;
  }
  const [, size, unit] = TIME_UNITS.find(([from]) => Math.abs(millis || 1) >= from);
  return `${Number((millis / size).toPrecision(3))}\u00a0${unit}`;
}

/** A span between two readings of a clock that counts whole seconds. */
export function elapsed(millis) {
  const [, size, unit] = TIME_UNITS.find(([from]) => Math.max(millis, 1000) >= from);
  return `${Math.floor(Math.max(millis, 0) / size)}\u00a0${unit}`;
}

export function percent(share) {
  if (share == null) {
    return UNKNOWN;
  }
  return share > 0 && share < 0.005 ? "<1%" : `${Math.round(share * 100)}%`;
}

export function isUnbounded(bound) {
  return bound === -1 || bound === LARGEST_INT;
}

/** What follows a figure that has a bound, as in "3 / 8". */
export function outOf(bound) {
  return bound == null ? "" : ` / ${isUnbounded(bound) ? "∞" : count(bound)}`;
}

export function counted(number, noun) {
  return `${count(number)} ${noun}${number === 1 ? "" : "s"}`;
}

export function clock(time) {
  return CLOCK.format(new Date(time));
}

export function moment(time) {
  return MOMENT.format(new Date(time));
}

/** "max-unreachable" and "createdBy" as "Max unreachable" and "Created by". */
export function words(id) {
  const spaced = id.replace(/-|(?=[A-Z])/g, " ").toLowerCase();
  return spaced.charAt(0).toUpperCase() + spaced.slice(1);
}
