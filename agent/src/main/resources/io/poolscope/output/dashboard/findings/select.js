// Picks findings out of the agent's lists, whose order is kept.

/** @param {Finding} finding */
export function isAlarm(finding) {
  return finding.severity !== "info";
}

/**
 * @param {string} row
 * @returns {(finding: Finding) => boolean}
 */
export function concerns(row) {
  return (finding) => finding.pool === row || finding.otherPools.includes(row);
}

/**
 * Without those that follow from another in the list.
 * @param {Finding[]} findings
 */
export function leads(findings) {
  const ids = new Set(findings.map(({ id }) => id));
  return findings.filter(({ evidence }) => !evidence.partOf || !ids.has(evidence.partOf));
}

/**
 * The worst alarm of each row that has one.
 * @param {Finding[]} findings
 */
export function alarmsByRow(findings) {
  return new Map(
    findings
      .filter(isAlarm)
      .toReversed()
      .flatMap((alarm) => [alarm.pool, ...alarm.otherPools].map((row) => [row, alarm])),
  );
}

/**
 * @param {Finding} finding
 * @returns {Finding}
 */
export function atPeak(finding) {
  return { ...finding, ...finding.peak };
}

/**
 * Each occurrence, open or over, at its peak.
 * @param {Overview} overview
 */
export function incidents({ findings, resolvedFindings }) {
  return [...findings, ...resolvedFindings].map(atPeak).filter(isAlarm);
}
