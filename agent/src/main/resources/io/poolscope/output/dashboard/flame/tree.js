// Stacks as a tree, from the outermost frame to what the thread does there.

import { causeName } from "../findings/names.js";
import { shortFrame } from "../ui/format.js";

/** @typedef {Pick<FlameNode, "key" | "label" | "title" | "kind" | "matches">} Box */

/**
 * Also gives the threads whose stacks match the search.
 * @param {Stacks} answer
 * @param {FlameView} view
 * @param {boolean} byRow
 */
export function flameTree({ frames, stacks }, { search, byEntry, allFrames }, byRow) {
  const wanted = search.trim().toLowerCase();
  /** @type {(kind: string, title: string, label?: string) => Box} */
  const box = (kind, title, label = title) => ({
    // A method that was running at an attach has lost its file's name.
    key: `${kind} ${methodOf(title)} ${label}`,
    kind,
    title,
    label,
    matches: wanted !== "" && `${title} ${label}`.toLowerCase().includes(wanted),
  });
  // Lines tell the application's calls apart, and would only split a library's.
  const boxes = frames.map(({ frame, application }) =>
    application
      ? box("application", frame, shortFrame(frame))
      : box("library", methodOf(frame), shortFrame(`${methodOf(frame)}()`)),
  );
  const root = nodeOf({ ...box("all", "All threads at work"), matches: false });
  let matching = 0;
  for (const { pool, entry, whole, frames: indexes, cause, threads } of stacks) {
    const own = indexes.map((index) => boxes[index]);
    const path = [
      ...(byRow ? [box("row", pool)] : []),
      ...(byEntry
        ? [box("entry", entry ?? "No entry", entry ? shortFrame(entry) : undefined)]
        : []),
      ...(whole ? [] : [box("library", "Stack not kept")]),
      ...(allFrames ? own : withLibrariesFolded(own)),
      box(cause === "cpu" ? "cpu" : "wait", causeName(cause)),
    ];
    add(root, path, threads);
    matching += path.some(({ matches }) => matches) ? threads : 0;
  }
  return { root, matching };
}

/** @param {string} frame */
export function methodOf(frame) {
  return frame.replace(/\([^(]*$/, "");
}

/** @type {(box: Box) => FlameNode} */
function nodeOf(box) {
  return { ...box, threads: 0, children: new Map() };
}

/** @type {(root: FlameNode, path: Box[], threads: number) => void} */
function add(root, path, threads) {
  let node = root;
  node.threads += threads;
  for (const box of path) {
    const child = node.children.get(box.key) ?? nodeOf(box);
    node.children.set(box.key, child);
    child.threads += threads;
    child.matches ||= box.matches;
    node = child;
  }
}

/**
 * Each run of frames that are not the application's becomes its first, which is the one called.
 * @param {Box[]} path
 */
function withLibrariesFolded(path) {
  if (!path.some(({ kind }) => kind === "application")) {
    return path;
  }
  /** @type {Box[]} */
  const folded = [];
  let first = path[0];
  for (const box of path) {
    const last = folded.at(-1);
    if (box.kind === "library" && last?.kind === "library") {
      folded[folded.length - 1] = {
        ...first,
        label: `${first.label} …`,
        title: `${first.title}, and the frames that it calls`,
        matches: last.matches || box.matches,
      };
    } else {
      first = box;
      folded.push(box);
    }
  }
  return folded;
}
