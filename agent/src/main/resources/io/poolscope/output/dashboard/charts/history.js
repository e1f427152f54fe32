// A row's history, with its changes and incidents marked.

import { ruleTitle } from "../findings/names.js";
import { concerns, incidents } from "../findings/select.js";
import { state, update } from "../state.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { clock, duration, rate } from "../ui/format.js";
import { card } from "../ui/parts.js";
import { drawPlot } from "./plot.js";

const RANGES = { "1 min": 60, "5 min": 300, "15 min": 900 };

/** @type {{title: string, lines: Line[], format: (value: Figure) => string}[]} */
const CHARTS = [
  { title: "Tasks a second", lines: ["submitted", "completed", "rejected"], format: rate },
  { title: "Queue", lines: ["queued"], format: rate },
  { title: "Threads", lines: ["threads", "active"], format: rate },
  { title: "Mean wait", lines: ["meanWaitMillis"], format: duration },
  { title: "Mean run time", lines: ["meanRunMillis"], format: duration },
];

/** @param {RowHistory} history In seconds since 1970, as all times of a chart. */
export function spanOf({ until, threads }) {
  const to = Date.parse(until) / 1000;
  return { from: to - threads.length + 1, to };
}

/**
 * The last minutes, as many as the reader chooses.
 * @type {(row: string, history: RowHistory, overview: Overview) => Content}
 */
export function recentCharts(row, history, overview) {
  const { to } = spanOf(history);
  const span = { from: to - state.chartSeconds + 1, to };
  return historyCharts(history, span, marksOf(row, overview), rangeButtons());
}

/**
 * A chart for each figure that is known in that time. The first is wide, and names the marks.
 * @type {(history: RowHistory, wanted: Span, marks: Mark[], aside: Content) => Content}
 */
export function historyCharts(history, wanted, allMarks, aside) {
  const whole = spanOf(history);
  const span = { from: Math.max(whole.from, wanted.from), to: Math.min(whole.to, wanted.to) };
  /** @param {Line} line */
  const column = (line) => history[line].slice(span.from - whole.from, span.to - whole.from + 1);
  /** @param {Line} line */
  const isKnown = (line) =>
    column(line).some((value) => (line === "rejected" ? value : value != null));
  const marks = allMarks.filter(({ time }) => {
    const second = Date.parse(time) / 1000;
    return second >= span.from && second <= span.to + 1;
  });
  const described = marks.map(({ time, label }) => ` ${label} at ${clock(time)}.`).join("");
  const [first, ...others] = CHARTS.filter(({ lines }) => lines.some(isKnown)).map(
    ({ title, lines: all, format }, index) => {
      const lines = all.filter(isKnown);
      const columns = lines.map(column);
      return card(
        title,
        index === 0 && aside,
        h("div.chart", {
          key: `${state.theme} ${lines} ${index === 0}`,
          role: "img",
          "aria-label": `${title}, from ${clock(span.from * 1000)} to ${clock(span.to * 1000)}.${described}`,
          draw: (element) =>
            drawPlot(element, { lines, columns, span, format, marks, isMain: index === 0 }),
        }),
      );
    },
  );
  return [first, others.length > 0 && h("div.pair", { key: "history" }, others)];
}

function rangeButtons() {
  return h(
    "div.segments",
    { role: "group", "aria-label": "Time range" },
    Object.entries(RANGES).map(([label, chartSeconds]) =>
      button(label, () => update({ chartSeconds }), {
        "aria-pressed": String(chartSeconds === state.chartSeconds),
      }),
    ),
  );
}

/** @type {(row: string, overview: Overview) => Mark[]} */
export function marksOf(row, overview) {
  const changes = overview.changes
    .filter(({ pool }) => pool === row)
    .map(({ id, time }) => ({ time, label: `Change ${id}`, colour: "text" }));
  const alarms = incidents(overview)
    .filter(concerns(row))
    .flatMap((incident) => {
      const { since, resolved, severity } = incident;
      const label = ruleTitle(incident);
      return [
        ...(since ? [{ time: since, label, colour: severity }] : []),
        ...(resolved ? [{ time: resolved, label: `${label} ends`, colour: "healthy" }] : []),
      ];
    });
  return [...changes, ...alarms];
}
