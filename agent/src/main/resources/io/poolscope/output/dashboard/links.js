// The locations of the pages.

/** @param {string} name */
export function poolLink(name) {
  return `#/pools/${encodeURIComponent(name)}`;
}

/** @param {string} name */
export function groupLink(name) {
  return `#/thread-groups/${encodeURIComponent(name)}`;
}

/**
 * An id and a time tell one occurrence.
 * @param {Finding} finding
 */
export function incidentLink({ since, id }) {
  return `#/incidents/${since}/${encodeURIComponent(id)}`;
}

/**
 * Null for a row that has ended.
 * @param {string} name
 * @param {Overview} overview
 */
export function rowLink(name, { pools, threadGroups }) {
  if (name === "~jvm") {
    return "#/jvm";
  }
  if (pools.some((pool) => pool.name === name)) {
    return poolLink(name);
  }
  return threadGroups.some((group) => group.name === name) ? groupLink(name) : null;
}

export function here() {
  return location.hash || "#/";
}
