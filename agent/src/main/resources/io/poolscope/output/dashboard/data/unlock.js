// Gets a token in order to read.

import { reload } from "../state.js";
import { withToken } from "./api.js";

/**
 * Reads again once the agent has taken one.
 * @param {string} reason
 */
export async function unlock(reason) {
  // If the agent does not answer, the next reading says so.
  if (await withToken(reason, "GET", "leaks").catch(() => true)) {
    reload();
  }
}
