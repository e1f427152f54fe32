// The flame graph. It hangs from the top, so that it starts at one place however deep it is.
// It is the page's own, since d3-flame-graph cannot be used with the keyboard.

import { state, update } from "../state.js";
import { button, checkbox } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { percent } from "../ui/format.js";
import { card, nothing } from "../ui/parts.js";
import { saveCollapsed } from "./collapsed.js";
import { flameTree } from "./tree.js";

const TITLE = "Flame graph";
const ROW_PIXELS = 24;
// Narrower boxes show once one above them is zoomed into.
const NARROWEST = 0.004;
const NARROWEST_FOR_TAB = 0.05;
const MOST_BOXES = 1500;
/** @type {FlameView} */
const FIRST_VIEW = { zoom: [], search: "", byEntry: false, allFrames: false };

/** @typedef {{node: FlameNode, zoom: string[], left: number, width: number}} Placed */

/**
 * Of one pool or group, or of the JVM if the row is null.
 * @type {(row: string | null, answer: Stacks | null) => Described}
 */
export function flameCard(row, answer) {
  if (!answer?.stacks.length) {
    const why = answer ? "No thread has been sampled at work lately." : "No stacks were kept.";
    return card(TITLE, null, nothing(why));
  }
  const name = row ?? "jvm";
  const view = state.flames.get(row ?? "") ?? FIRST_VIEW;
  /** @param {Partial<FlameView>} changes */
  const change = (changes) => {
    state.flames.set(row ?? "", { ...view, ...changes });
    update();
  };
  const { root, matching } = flameTree(answer, view, row === null);
  const placed = layOut(root, view.zoom);
  const depth = Math.max(...placed.map(({ zoom }) => zoom.length)) + 1;
  return card(
    TITLE,
    `${threadsText(root.threads)} at work on average, waiting included`,
    h(
      "div.flame-tools.padded",
      h("input.search", {
        type: "search",
        placeholder: "Search frames",
        "aria-label": "Search frames",
        value: view.search,
        oninput: (event) => change({ search: event.target.value }),
      }),
      view.search.trim() && h("span.strong", `${percent(matching / root.threads)} match`),
      checkbox("Split by entry", view.byEntry, (byEntry) => change({ byEntry, zoom: [] })),
      checkbox("All frames", view.allFrames, (allFrames) => change({ allFrames, zoom: [] })),
      view.zoom.length > 0 && button("Zoom out", () => change({ zoom: [] }), { key: "out" }),
      button("Save stacks", () => saveCollapsed(name, answer), { key: "save", class: "aside" }),
    ),
    h(
      "div.flame-window",
      h(
        "div.flame",
        { style: { height: `${depth * ROW_PIXELS}px` } },
        placed.map((each) => boxButton(each, root.threads, () => change({ zoom: each.zoom }))),
      ),
    ),
    h(
      "p.flame-key.padded.faint",
      h("span.application", "the application"),
      h("span.library", "libraries and the JDK"),
      h("span.wait", "waiting"),
      h("span.cpu", "on the CPU"),
    ),
  );
}

/** @param {number} threads */
function threadsText(threads) {
  const rounded = Number(threads < 100 ? threads.toPrecision(2) : threads.toFixed(0));
  return `${rounded.toLocaleString("en")} thread${rounded === 1 ? "" : "s"}`;
}

/**
 * Row by row. Siblings are in the order of their names, so that they keep their places.
 * @type {(root: FlameNode, zoom: string[]) => Placed[]}
 */
function layOut(root, zoomedTo) {
  /** @type {Placed[]} */
  const placed = [{ node: root, zoom: [], left: 0, width: 1 }];
  for (let index = 0; index < placed.length && placed.length < MOST_BOXES; index++) {
    const { node, zoom, left, width } = placed[index];
    const chosen = width === 1 && node.children.get(zoomedTo[zoom.length]);
    const children = chosen ? [chosen] : [...node.children.values()];
    let next = left;
    for (const child of children.sort((a, b) => (a.key < b.key ? -1 : 1))) {
      const share = chosen ? 1 : (width * child.threads) / node.threads;
      if (share >= NARROWEST) {
        placed.push({ node: child, zoom: [...zoom, child.key], left: next, width: share });
      }
      next += share;
    }
  }
  return placed;
}

/** @type {(placed: Placed, allThreads: number, zoomIn: () => void) => Described} */
function boxButton({ node, zoom, left, width }, allThreads, zoomIn) {
  const share = percent(node.threads / allThreads);
  return button([node.label, " ", h("span.part", share)], zoomIn, {
    key: `${zoom.length} ${node.key}`,
    class: node.matches ? `${node.kind} match` : node.kind,
    title: `${node.title}: ${threadsText(node.threads)}, ${share}`,
    tabindex: width < NARROWEST_FOR_TAB && -1,
    style: {
      top: `${zoom.length * ROW_PIXELS}px`,
      left: `${100 * left}%`,
      width: `${100 * width}%`,
    },
  });
}
