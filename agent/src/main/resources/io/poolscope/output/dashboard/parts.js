// The small pieces that every view is made of.

import { h } from "./dom.js";
import { count, words } from "./format.js";
import { state, update } from "./state.js";

const FRAME = /\b((?:[\w$]+\.){2,}[\w$<>]+\([\w$.]+:\d+\))/;

// Each level has a shape of its own, so that none rests on its colour.
const SHAPES = {
  critical: ["M5 1h6l4 4v6l-4 4H5l-4-4V5z", "M5.7 5.7l4.6 4.6m0-4.6l-4.6 4.6"],
  warning: ["M8 1.2l7.4 13.3H.6z", "M8 6.2v3.6m0 2.3v.1"],
  info: [
    "M3.5 1.5h9a2 2 0 012 2v9a2 2 0 01-2 2h-9a2 2 0 01-2-2v-9a2 2 0 012-2z",
    "M8 7.5v4M8 4.7v.1",
  ],
  healthy: ["M8 1a7 7 0 110 14A7 7 0 018 1z", "M4.9 8.2l2.1 2.1 4.1-4.4"],
  unknown: ["M8 1a7 7 0 110 14A7 7 0 018 1z", "M8 4.5V8l2.3 1.6"],
};

export function icon(level) {
  const [outline, sign] = SHAPES[level] ?? SHAPES.critical;
  return h(
    "svg.icon",
    { class: level, viewBox: "0 0 16 16", role: "img", "aria-label": words(level) },
    h("path.outline", { d: outline }),
    h("path.sign", { d: sign }),
  );
}

export function tag(text, level) {
  return h("span.tag", { class: level }, text);
}

export function card(title, aside, ...content) {
  return h(
    "section.card",
    { key: title, "aria-label": title },
    h("div.card-head", h("h2", title), aside && h("div.aside", aside)),
    content,
  );
}

export function nothing(sentence) {
  return h("p.nothing", sentence);
}

/** A bar for a share from 0 to 1. The figure itself must stand beside it. */
export function meter(share, level) {
  const width = `${Math.min(100, 100 * (share ?? 0))}%`;
  return h("span.meter", { class: level }, h("span", { style: { width } }));
}

/** Label and value pairs, without those that have no value. */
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

export function code(text) {
  return text && h("code", text);
}

/** A sentence in which each stack frame is cut down to its class, method and line. */
export function prose(sentence) {
  return sentence?.split(FRAME).map((part, index) => {
    const short = index % 2 === 1 && part.replace(/^.*\.([^.]+\.[^.]+)\(.*(:\d+)\)$/, "$1$2");
    return short ? h("code.frame", { title: part }, short) : part;
  });
}

export function stackTrace(text) {
  return h("pre.trace", { tabindex: 0 }, text);
}

/** A stack, in which the frame that is to blame stands out. */
export function frames(lines, blamed) {
  const line = (frame) => [frame === blamed ? h("mark", `at ${frame}`) : `at ${frame}`, "\n"];
  return lines?.length > 0 && stackTrace(lines.map(line));
}

export function isUnfolded(key) {
  return state.unfolded.has(key);
}

export function setUnfolded(key, open) {
  if (open !== isUnfolded(key)) {
    state.unfolded[open ? "add" : "delete"](key);
    update();
  }
}

/** A fold whose content is made only while it is open. */
export function fold(key, summary, content) {
  const open = isUnfolded(key);
  return h(
    "details.fold",
    { key, open, ontoggle: (event) => setUnfolded(key, event.target.open) },
    h("summary", summary),
    open && content(),
  );
}

/** The first few of a long list, and the button that shows the rest. */
export function firstFew(key, items, few) {
  const all = isUnfolded(key);
  const button = h(
    "button.more",
    { key, type: "button", onclick: () => setUnfolded(key, !all) },
    all ? "Show fewer" : `Show all ${count(items.length)}`,
  );
  return [all ? items : items.slice(0, few), items.length > few && button];
}

/** A table that scrolls sideways by itself. A heading that starts with ">" is over numbers. */
export function table(label, headings, rows) {
  const heading = (text) =>
    text.tag
      ? text
      : h("th", { scope: "col", class: text.startsWith(">") && "number" }, text.replace(/^>/, ""));
  return h(
    "div.scroll",
    { tabindex: 0, role: "group", "aria-label": label },
    h("table", h("thead", h("tr", headings.map(heading))), h("tbody", rows)),
  );
}

/** A count that should be 0. */
export function mishaps(number) {
  return h("span", { class: number ? "strong" : "faint" }, count(number));
}
