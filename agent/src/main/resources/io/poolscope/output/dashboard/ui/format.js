// Single values as people read them. What is unknown is a dash.

export const UNKNOWN = "–";
const LARGEST_INT = 2 ** 31 - 1;
const WHOLE = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
const COMPACT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });
const CLOCK = new Intl.DateTimeFormat("en-GB", { timeStyle: "medium" });
const DAY = new Intl.DateTimeFormat("en-GB", { day: "numeric", month: "short" });
const MOMENT = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "long" });
/** @type {[from: number, size: number, unit: string][]} */
const TIME_UNITS = [
  [172_800_000, 86_400_000, "d"],
  [7_200_000, 3_600_000, "h"],
  [120_000, 60_000, "min"],
  [999.5, 1000, "s"],
  [0.9995, 1, "ms"],
  [0, 0.001, "µs"],
];

/** @param {Figure} [value] */
export function count(value) {
  if (value == null) {
    return UNKNOWN;
  }
  return (value < 1e6 ? WHOLE : COMPACT).format(value);
}

/** @param {Figure} [value] */
export function rate(value) {
  return value == null || value >= 100 ? count(value) : String(Math.round(value * 10) / 10);
}

/** @param {Figure} [value] */
export function cores(value) {
  return value == null ? UNKNOWN : String(Number(value.toFixed(2)));
}

/** @param {Figure} [millis] */
export function duration(millis) {
  if (millis == null) {
    return UNKNOWN;
  }
  const [, size, unit] = unitOf(Math.abs(millis || 1));
  return `${Number((millis / size).toPrecision(3))}\u00a0${unit}`;
}

/**
 * A span between two readings of a clock that counts whole seconds.
 * @param {number} millis
 */
export function elapsed(millis) {
  const [, size, unit] = unitOf(Math.max(millis, 1000));
  return `${Math.floor(Math.max(millis, 0) / size)}\u00a0${unit}`;
}

/** @param {Figure} [share] */
export function percent(share) {
  if (share == null) {
    return UNKNOWN;
  }
  return share > 0 && share < 0.005 ? "<1%" : `${Math.round(share * 100)}%`;
}

/** @param {Figure} [bound] */
export function isUnbounded(bound) {
  return bound === -1 || bound === LARGEST_INT;
}

/**
 * What follows a figure that has a bound, as in "3 / 8".
 * @param {Figure} [bound]
 */
export function outOf(bound) {
  return bound == null ? "" : ` / ${isUnbounded(bound) ? "∞" : count(bound)}`;
}

/**
 * @param {Figure | undefined} number
 * @param {string} noun
 */
export function counted(number, noun) {
  return `${count(number)} ${noun}${number === 1 ? "" : "s"}`;
}

/** @param {string | number} time */
export function clock(time) {
  return CLOCK.format(new Date(time));
}

/** @param {string | number} time */
export function moment(time) {
  return MOMENT.format(new Date(time));
}

/**
 * "max-unreachable" and "createdBy" as "Max unreachable" and "Created by".
 * @param {string} id
 */
export function words(id) {
  const spaced = id.replace(/-|(?=[A-Z])/g, " ").toLowerCase();
  return spaced.charAt(0).toUpperCase() + spaced.slice(1);
}

/** @param {number} millis */
function unitOf(millis) {
  return TIME_UNITS.find(([from]) => millis >= from) ?? TIME_UNITS[0];
}

/**
 * With its day, unless that is the day of now.
 * @param {string} time
 * @param {string | null} now
 */
export function when(time, now) {
  const day = DAY.format(new Date(time));
  return now && day === DAY.format(new Date(now)) ? clock(time) : `${day}, ${clock(time)}`;
}

/**
 * "a.b.C.run(C.java:7)" as "C.run:7".
 * @param {string} frame
 */
export function shortFrame(frame) {
  const [, method = frame, line = ""] = /([^.(]+\.[^.(]+)\([^(]*?(:\d+)?\)$/.exec(frame) ?? [];
  return method + line;
}
