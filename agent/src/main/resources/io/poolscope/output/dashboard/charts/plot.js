// Draws one chart with uPlot.

import { clock } from "../ui/format.js";

const SHORTEST_SPAN_SECONDS = 30;
const FONT = "Inter, system-ui, sans-serif";
const LABEL_ROWS = 8;
// In seconds. uPlot has none between one and five minutes, which leaves a small chart one label.
const TIME_STEPS = [5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600];

/** @type {Record<Line, {label: string, colour: string, dash?: number[]}>} They differ in both. */
const LINES = {
  submitted: { label: "Submitted", colour: "submitted", dash: [5, 3] },
  completed: { label: "Completed", colour: "completed" },
  rejected: { label: "Rejected", colour: "rejected", dash: [1.5, 3] },
  queued: { label: "Waiting", colour: "queued" },
  threads: { label: "Threads", colour: "threads", dash: [5, 3] },
  active: { label: "Busy", colour: "active" },
  meanWaitMillis: { label: "Wait", colour: "queued" },
  meanRunMillis: { label: "Run", colour: "active" },
};

/** @typedef {{chart: Chart, plot?: uPlot}} Drawn */

/** @type {Map<HTMLElement, Drawn>} */
const plots = new Map();

export function discardUnusedPlots() {
  for (const [element, { plot }] of plots) {
    if (!element.isConnected) {
      plot?.destroy();
      plots.delete(element);
    }
  }
}

/** @type {(element: HTMLElement, chart: Chart) => void} */
export function drawPlot(element, chart) {
  const data = [chart.columns[0].map((_, index) => chart.span.from + index), ...chart.columns];
  const size = { width: element.clientWidth, height: chart.isMain ? 190 : 130 };
  const drawn = plots.get(element) ?? { chart };
  plots.set(element, drawn);
  drawn.chart = chart;
  drawn.plot ??= new uPlot({ ...size, ...options(drawn) }, data, element);
  if (drawn.plot.width !== size.width) {
    drawn.plot.setSize(size);
  }
  drawn.plot.setData(data);
}

/** @param {string} name */
function themeColour(name) {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
}

/** @param {Drawn} drawn */
function options(drawn) {
  const { lines, format } = drawn.chart;
  const axis = {
    stroke: themeColour("faint"),
    font: `11px ${FONT}`,
    ticks: { show: false },
    grid: { stroke: themeColour("line"), width: 1 },
  };
  /** @param {Figure} second */
  const time = (second) => (second == null ? "" : clock(second * 1000));
  /** @type {(plot: uPlot, min: number, max: number) => number[]} */
  const fromZero = (_plot, _min, max) => [0, Math.max(1, max * 1.15)];
  const shownSpan = () => {
    const { from, to } = drawn.chart.span;
    // One second more, for the mark of a change that was just made.
    return [Math.min(from, to - SHORTEST_SPAN_SECONDS), to + 1];
  };
  const series = lines.map((line) => {
    const { label, colour, dash } = LINES[line];
    return {
      label,
      class: colour,
      stroke: themeColour(colour),
      fill: dash ? undefined : `${themeColour(colour)}1f`,
      dash: dash?.map((length) => length * devicePixelRatio),
      width: 1.75,
      points: { show: false },
      value: legendValue(format),
    };
  });
  return {
    padding: [10, 26, 0, 0],
    cursor: { y: false, drag: { x: false }, sync: { key: "history" } },
    legend: { markers: { width: 0 } },
    scales: { x: { range: shownSpan }, y: { range: fromZero } },
    axes: [
      {
        ...axis,
        grid: { show: false },
        size: 24,
        space: 84,
        incrs: TIME_STEPS,
        values: tickLabels(time),
      },
      { ...axis, size: 58, space: 26, incrs: wholeSteps(), values: tickLabels(format) },
    ],
    series: [{ label: "At", class: "at", value: legendValue(time) }, ...series],
    hooks: { draw: [(/** @type {uPlot} */ plot) => drawMarks(plot, drawn.chart)] },
  };
}

/**
 * Away from the pointer, the legend shows the newest second.
 * @param {Chart["format"]} format
 * @returns {(plot: uPlot, value: Figure, series: number, index: Figure) => string}
 */
function legendValue(format) {
  return (plot, value, series, index) =>
    format(index == null ? (plot.data[series].at(-1) ?? null) : value);
}

/** @type {(format: Chart["format"]) => (plot: uPlot, ticks: number[]) => string[]} */
function tickLabels(format) {
  return (_plot, ticks) => ticks.map(format);
}

function wholeSteps() {
  return Array.from({ length: 10 }, (_, power) =>
    [1, 2, 5].map((step) => step * 10 ** power),
  ).flat();
}

/** @type {(plot: uPlot, chart: Chart) => void} */
function drawMarks(plot, { marks, isMain }) {
  const { ctx, bbox } = plot;
  const pixel = devicePixelRatio;
  /** @type {number[]} */
  const rowEnds = [];
  ctx.save();
  ctx.font = `600 ${11 * pixel}px ${FONT}`;
  ctx.textAlign = "left";
  ctx.textBaseline = "top";
  ctx.lineWidth = pixel;
  ctx.setLineDash([2 * pixel, 2 * pixel]);
  const placed = marks
    .map((mark) => ({ ...mark, x: plot.valToPos(Date.parse(mark.time) / 1000, "x", true) }))
    .sort((a, b) => a.x - b.x);
  for (const { x, colour } of placed) {
    ctx.strokeStyle = themeColour(colour);
    ctx.beginPath();
    ctx.moveTo(x, bbox.top);
    ctx.lineTo(x, bbox.top + bbox.height);
    ctx.stroke();
  }
  for (const { x, label, colour } of isMain ? placed : []) {
    const width = ctx.measureText(label).width + 8 * pixel;
    const left = x + width > bbox.left + bbox.width ? x - width - pixel : x + pixel;
    const free = rowEnds.findIndex((end) => end < left);
    const row = free < 0 ? rowEnds.length : free;
    const top = bbox.top + (row % LABEL_ROWS) * 16 * pixel;
    rowEnds[row] = left + width;
    ctx.fillStyle = themeColour("card");
    ctx.fillRect(left, top, width, 15 * pixel);
    ctx.fillStyle = themeColour(colour);
    ctx.fillText(label, left + 4 * pixel, top + 2 * pixel);
  }
  ctx.restore();
}
