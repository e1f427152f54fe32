// What findings, rows and causes are called.

import { rowLink } from "../links.js";
import { h } from "../ui/dom.js";
import { words } from "../ui/format.js";

/** @type {Record<string, string>} */
const CAUSES = {
  cpu: "On the CPU",
  "db-connection": "Waiting for a database connection",
  "db-query": "In a database query",
  "client-connection": "Waiting for a client connection",
  "remote-call": "In a remote call",
  lock: "Waiting for a lock",
  subtask: "Waiting for a subtask",
  sleep: "Sleeping",
  disk: "On the disk",
  gc: "In garbage collection",
  "rate-limit": "Waiting for a rate limiter",
  "child-process": "Waiting for a child process",
  logging: "Waiting for the logger",
  unknown: "Not recognised",
};

/** @param {string} cause */
export function causeName(cause) {
  return CAUSES[cause] ?? words(cause);
}

/** @param {Finding} finding An older report has no titles. */
export function ruleTitle({ title, rule }) {
  return title ?? words(rule);
}

/** @param {string} row */
function rowName(row) {
  return row === "~jvm" ? "the JVM" : row;
}

/** @param {Finding} finding */
export function findingTitle(finding) {
  return `${ruleTitle(finding)} in ${rowName(finding.pool)}`;
}

/** @type {(row: string, overview: Overview) => Content} */
export function linkedRow(row, overview) {
  const href = rowLink(row, overview);
  return href ? h("a", { href }, rowName(row)) : rowName(row);
}
