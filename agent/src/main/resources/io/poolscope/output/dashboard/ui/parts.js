// The small pieces that every view is made of.

import { h } from "./dom.js";
import { count, shortFrame, words } from "./format.js";

const FRAME = /\b((?:[\w$]+\.){2,}[\w$<>]+\([\w$.]+(?::\d+)?\))/;

/** @type {Record<string, string[]>} Each level has a shape of its own, so none rests on colour. */
const SHAPES = {
  critical: ["M5 1h6l4 4v6l-4 4H5l-4-4V5z", "M5.7 5.7l4.6 4.6m0-4.6l-4.6 4.6"],
  warning: ["M8 1.2l7.4 13.3H.6z", "M8 6.2v3.6m0 2.3v.1"],
  info: [
    "M3.5 1.5h9a2 2 0 012 2v9a2 2 0 01-2 2h-9a2 2 0 01-2-2v-9a2 2 0 012-2z",
    "M8 7.5v4M8 4.7v.1",
  ],
  healthy: ["M8 1a7 7 0 110 14A7 7 0 018 1z", "M4.9 8.2l2.1 2.1 4.1-4.4"],
  unknown: ["M8 1a7 7 0 110 14A7 7 0 018 1z", "M8 4.5V8l2.3 1.6"],
  change: ["M8 1l7 7-7 7-7-7z", "M5.5 8h5"],
};

/** @param {string} level */
export function icon(level) {
  const [outline, sign] = SHAPES[level] ?? SHAPES.critical;
  return h(
    "svg.icon",
    { class: level, viewBox: "0 0 16 16", role: "img", "aria-label": words(level) },
    h("path.outline", { d: outline }),
    h("path.sign", { d: sign }),
  );
}

/** @type {(text: string, level?: string) => Described} */
export function tag(text, level) {
  return h("span.tag", { class: level }, text);
}

/** @type {(level: string, sentence: Content) => Described} */
export function remark(level, sentence) {
  return h("p.remark", icon(level), h("span", sentence));
}

/**
 * A page's heading, with what is to be said under it.
 * @type {(level: string, heading: Content, tags: Content, ...below: Content[]) => Described}
 */
export function headline(level, heading, tags, ...below) {
  return h(
    "div.verdict",
    icon(level),
    h(
      "div",
      h("div.entry-head", h("h1", { tabindex: -1, "aria-live": "polite" }, heading), tags),
      below,
    ),
  );
}

/** @type {(title: string, aside: Content, ...content: Content[]) => Described} */
export function card(title, aside, ...content) {
  return h(
    "section.card",
    { key: title, "aria-label": title },
    h("div.card-head", h("h2", title), aside && h("div.aside", aside)),
    content,
  );
}

/** @param {Content} sentence */
export function nothing(sentence) {
  return h("p.nothing", sentence);
}

/**
 * A bar for a share from 0 to 1. The figure itself must stand beside it.
 * @type {(share: Figure, level?: string | false) => Described}
 */
export function meter(share, level) {
  const width = `${Math.min(100, 100 * (share ?? 0))}%`;
  return h("span.meter", { class: level }, h("span", { style: { width } }));
}

/**
 * Label and value pairs, without those that have no value.
 * @param {[string, Content][]} pairs
 */
export function facts(pairs) {
  const known = pairs.filter(([, value]) => value != null && value !== false);
  return (
    known.length > 0 &&
    h(
      "dl.facts",
      known.map(([label, value]) => [h("dt", label), h("dd", value)]),
    )
  );
}

/** @type {(label: string, figure: string, unit?: Content, note?: Content) => Described} */
export function tile(label, figure, unit, note) {
  return h(
    "div.tile",
    h("dt", label),
    h("dd.figure", figure, h("span.faint", unit)),
    h("dd.faint", note),
  );
}

/** @param {string | null} text */
export function code(text) {
  return text && h("code", text);
}

/** @param {string | null} [frame] */
export function frameName(frame) {
  return frame && h("code.frame", { title: frame }, shortFrame(frame));
}

/**
 * A sentence in which each stack frame is cut down to its class, method and line.
 * @param {string | null} [sentence]
 */
export function prose(sentence) {
  return sentence?.split(FRAME).map((part, index) => (index % 2 === 1 ? frameName(part) : part));
}

/** @param {Content} text */
export function stackTrace(text) {
  return h("pre.trace", { tabindex: 0 }, text);
}

/**
 * A stack, in which the frame that is to blame stands out.
 * @type {(lines?: string[] | null, blamed?: string | null) => Content}
 */
export function frames(lines, blamed) {
  return (
    !!lines?.length &&
    stackTrace(
      lines.map((frame) => [frame === blamed ? h("mark", `at ${frame}`) : `at ${frame}`, "\n"]),
    )
  );
}

/**
 * A table that scrolls sideways by itself. A heading that starts with ">" is over numbers.
 * @type {(label: string, headings: (string | Described)[], rows: Content, body?: Props) => Content}
 */
export function table(label, headings, rows, body = {}) {
  const cells = headings.map((text) =>
    typeof text === "string"
      ? h("th", { scope: "col", class: text.startsWith(">") && "number" }, text.replace(/^>/, ""))
      : text,
  );
  return h(
    "div.scroll",
    { tabindex: 0, role: "group", "aria-label": label },
    h("table", h("thead", h("tr", cells)), h("tbody", body, rows)),
  );
}

/**
 * A count that should be 0.
 * @param {Figure} [number]
 */
export function mishaps(number) {
  return h("span", { class: number ? "strong" : "faint" }, count(number));
}
