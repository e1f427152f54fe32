// A pool's history, with its changes and findings marked.

import { h } from "./dom.js";
import { concerns, isAlarm, ruleTitle } from "./findings.js";
import { clock, count, rate } from "./format.js";
import { card } from "./parts.js";
import { state, update } from "./state.js";

const RANGES = { "1 min": 60, "5 min": 300, "15 min": 900 };
const SHORTEST_SPAN_SECONDS = 30;
const CHART_FONT = "Inter, system-ui, sans-serif";

// Lines differ in their dashes as well as their colours.
const LINES = {
  submitted: { label: "Submitted", dash: [5, 3] },
  completed: { label: "Completed", filled: true },
  rejected: { label: "Rejected", dash: [1.5, 3] },
  queued: { label: "Waiting", filled: true },
  threads: { label: "Threads", dash: [5, 3] },
  active: { label: "Busy", filled: true },
};

/** The plots on the page, by their element. */
const plots = new Map();

export function historyCards(pool) {
  const marks = marksOf(pool.name);
  const counted = pool.tasks.submitted != null;
  const flow = ["submitted", "completed", ...(pool.tasks.rejected > 0 ? ["rejected"] : [])];
  const titled = (title, aside, lines, height, labelled) => {
    const described = marks.map(({ time, label }) => ` ${label} at ${clock(time)}.`).join("");
    return card(
      title,
      aside,
      h("div.chart", {
        key: `${state.theme} ${lines}`,
        role: "img",
        "aria-label": `${title}, over time.${described}`,
        draw: (element) =>
          drawChart(element, { lines, height, labelled, marks, history: pool.history }),
      }),
    );
  };
  return [
    counted && titled("Tasks a second", rangeButtons(), flow, 190, true),
    h(
      "div.pair",
      { key: "history" },
      titled("Queue", counted ? null : rangeButtons(), ["queued"], 130),
      titled("Threads", null, ["threads", "active"], 130),
    ),
  ];
}

export function discardUnusedCharts() {
  for (const [element, { plot }] of plots) {
    if (!element.isConnected) {
      plot.destroy();
      plots.delete(element);
    }
  }
}

function rangeButtons() {
  const button = ([label, chartSeconds]) =>
    h(
      "button",
      {
        type: "button",
        "aria-pressed": String(chartSeconds === state.chartSeconds),
        onclick: () => update({ chartSeconds }),
      },
      label,
    );
  return h(
    "div.segments",
    { role: "group", "aria-label": "Time range" },
    Object.entries(RANGES).map(button),
  );
}

function marksOf(name) {
  const { findings, resolvedFindings, changes = [] } = state.data;
  const alarms = [...findings, ...resolvedFindings].filter(isAlarm).filter(concerns(name));
  return [
    ...changes
      .filter(({ pool }) => pool === name)
      .map(({ id, time }) => ({ time, label: `Change ${id}`, colour: "text" })),
    ...alarms.map(({ since, rule, severity }) => ({
      time: since,
      label: ruleTitle(rule),
      colour: severity,
    })),
    ...alarms
      .filter(({ resolved }) => resolved)
      .map(({ resolved, rule }) => ({
        time: resolved,
        label: `${ruleTitle(rule)} ends`,
        colour: "healthy",
      })),
  ];
}

function themeColour(name) {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
}

function drawChart(element, chart) {
  const columns = chart.lines.map((line) => chart.history[line].slice(-state.chartSeconds));
  const until = Date.parse(chart.history.until) / 1000;
  const seconds = columns[0].map((_, index) => until - (columns[0].length - 1 - index));
  const entry = plots.get(element) ?? {};
  entry.chart = chart;
  entry.span = [until - Math.max(SHORTEST_SPAN_SECONDS, seconds.length), until];
  entry.plot ??= new uPlot(plotOptions(entry, element.clientWidth), [seconds, ...columns], element);
  plots.set(element, entry);
  if (entry.plot.width !== element.clientWidth) {
    entry.plot.setSize({ width: element.clientWidth, height: chart.height });
  }
  entry.plot.setData([seconds, ...columns]);
}

function plotOptions(entry, width) {
  const axis = {
    stroke: themeColour("faint"),
    font: `11px ${CHART_FONT}`,
    ticks: { show: false },
    grid: { stroke: themeColour("line"), width: 1 },
  };
  // Away from the pointer, the legend shows the newest second.
  const legendValue = (format) => (plot, value, series, index) =>
    index == null ? format(plot.data[series].at(-1)) : format(value);
  const series = (name) => ({
    label: LINES[name].label,
    class: name,
    stroke: themeColour(name),
    fill: LINES[name].filled ? `${themeColour(name)}1f` : undefined,
    dash: LINES[name].dash?.map((length) => length * devicePixelRatio),
    width: 1.75,
    points: { show: false },
    value: legendValue(rate),
  });
  const time = (second) => (second == null ? "" : clock(second * 1000));
  return {
    width,
    height: entry.chart.height,
    padding: [10, 26, 0, 0],
    cursor: { y: false, drag: { x: false }, sync: { key: "history" } },
    legend: { markers: { width: 0 } },
    scales: {
      x: { range: () => entry.span },
      y: { range: (_plot, _min, max) => [0, Math.max(1, max * 1.15)] },
    },
    axes: [
      {
        ...axis,
        grid: { show: false },
        size: 24,
        space: 84,
        values: (_plot, ticks) => ticks.map(time),
      },
      {
        ...axis,
        size: 52,
        space: 26,
        incrs: wholeSteps(),
        values: (_plot, ticks) => ticks.map(count),
      },
    ],
    series: [
      { label: "At", class: "at", value: legendValue(time) },
      ...entry.chart.lines.map(series),
    ],
    hooks: { draw: [(plot) => drawMarks(plot, entry.chart)] },
  };
}

function wholeSteps() {
  return Array.from({ length: 10 }, (_, power) =>
    [1, 2, 5].map((step) => step * 10 ** power),
  ).flat();
}

function drawMarks(plot, { marks, labelled }) {
  const { ctx, bbox } = plot;
  const pixel = devicePixelRatio;
  const rowEnds = [];
  ctx.save();
  ctx.font = `600 ${11 * pixel}px ${CHART_FONT}`;
  ctx.textAlign = "left";
  ctx.textBaseline = "top";
  ctx.lineWidth = pixel;
  ctx.setLineDash([2 * pixel, 2 * pixel]);
  const placed = marks
    .map((mark) => ({ ...mark, x: plot.valToPos(Date.parse(mark.time) / 1000, "x", true) }))
    .filter(({ x }) => x >= bbox.left)
    .sort((a, b) => a.x - b.x);
  for (const { x, colour } of placed) {
    ctx.strokeStyle = themeColour(colour);
    ctx.beginPath();
    ctx.moveTo(x, bbox.top);
    ctx.lineTo(x, bbox.top + bbox.height);
    ctx.stroke();
  }
  for (const { x, label, colour } of labelled ? placed : []) {
    const width = ctx.measureText(label).width + 8 * pixel;
    const left = x + width > bbox.left + bbox.width ? x - width - pixel : x + pixel;
    const free = rowEnds.findIndex((end) => end < left);
    const row = free < 0 ? rowEnds.length : free;
    const top = bbox.top + (row % 8) * 16 * pixel;
    rowEnds[row] = left + width;
    ctx.fillStyle = themeColour("card");
    ctx.fillRect(left, top, width, 15 * pixel);
    ctx.fillStyle = themeColour(colour);
    ctx.fillText(label, left + 4 * pixel, top + 2 * pixel);
  }
  ctx.restore();
}
