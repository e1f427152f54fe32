// The pages. Each has a load, which asks a source, and a view of what was loaded.

import { groupPage, loadGroup } from "./pages/group.js";
import { incidentPage, loadIncident } from "./pages/incident.js";
import { jvmPage, loadJvm } from "./pages/jvm.js";
import { loadOverview, overviewPage } from "./pages/overview.js";
import { loadPool, poolPage } from "./pages/pool.js";
import { loadTimeline, timelinePage } from "./pages/timeline.js";

const ROUTES = [
  route(/^#\/pools\/(.+)$/, loadPool, poolPage),
  route(/^#\/thread-groups\/(.+)$/, loadGroup, groupPage),
  route(/^#\/incidents\/([^/]+)\/(.+)$/, loadIncident, incidentPage),
  route(/^#\/timeline$/, loadTimeline, timelinePage),
  route(/^#\/jvm$/, loadJvm, jvmPage),
];
const ANY_OTHER = route(/^/, loadOverview, overviewPage);

/**
 * @template {{overview: Overview}} Loaded
 * @param {RegExp} pattern
 * @param {(source: Source, ...parts: string[]) => Promise<Loaded>} load
 * @param {(loaded: Loaded) => Content} view
 */
function route(pattern, load, view) {
  /** @type {(source: Source, hash: string) => Promise<Page>} */
  const open = async (source, hash) => {
    const loaded = await load(source, ...(pattern.exec(hash) ?? []).slice(1).map(decoded));
    return { overview: loaded.overview, view: () => view(loaded) };
  };
  return { pattern, open };
}

/**
 * Unlike decodeURIComponent, it takes a "%" that someone typed.
 * @param {string} part
 */
function decoded(part) {
  return new URLSearchParams(`part=${part}`).get("part") ?? part;
}

/**
 * @param {Source} source
 * @param {string} hash
 */
export function loadPage(source, hash) {
  return (ROUTES.find(({ pattern }) => pattern.test(hash)) ?? ANY_OTHER).open(source, hash);
}
