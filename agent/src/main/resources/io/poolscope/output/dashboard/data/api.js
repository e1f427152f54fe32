// Calls the agent's routes. Paths are relative, so the page also works behind a proxy's prefix.

import { state } from "../state.js";
import { askForToken, forgetToken, storedToken } from "./token.js";

const TIMEOUT_MILLIS = 20_000;

/** The agent answered, and said no. */
export class Refusal extends Error {
  /**
   * @param {number} status
   * @param {{error?: string, needsForce?: boolean}} answer
   */
  constructor(status, { error, needsForce = false }) {
    super(error);
    this.status = status;
    this.needsForce = needsForce;
  }
}

/** Another agent answered than the one whose figures are on the page. */
export class Restarted extends Error {}

/**
 * @param {unknown} failure
 * @param {number} status
 */
export function isRefusal(failure, status) {
  return failure instanceof Refusal && failure.status === status;
}

/** @param {string} name */
export function poolPath(name) {
  return `pools/${encodeURIComponent(name)}`;
}

/**
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<unknown>}
 */
async function request(method, path, body) {
  const token = storedToken();
  const response = await fetch(path, {
    method,
    headers: {
      ...(token && { Authorization: `Bearer ${token}` }),
      ...(body && { "Content-Type": "application/json" }),
    },
    body: body && JSON.stringify(body),
    signal: AbortSignal.timeout(TIMEOUT_MILLIS),
  });
  if (response.status === 401 && token === storedToken()) {
    forgetToken();
  }
  const answer = await response.json();
  const instance = response.headers.get("Poolscope-Instance");
  state.instance ??= instance;
  if (instance !== null && instance !== state.instance) {
    throw new Restarted();
  }
  if (!response.ok) {
    throw new Refusal(response.status, answer);
  }
  return answer;
}

/**
 * A token from before a restart is dropped, as reading may need none.
 * @template Answer
 * @param {string} path
 * @returns {Promise<Answer>}
 */
export function read(path) {
  const hadToken = storedToken() !== null;
  const answer = request("GET", path).catch((failure) =>
    isRefusal(failure, 401) && hadToken ? request("GET", path) : Promise.reject(failure),
  );
  return /** @type {Promise<Answer>} */ (answer);
}

/**
 * Asks for a token until the agent takes one. Resolves to null if the user gives up.
 * @param {string} reason
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 */
export async function withToken(reason, method, path, body) {
  let question = reason;
  while (storedToken() !== null || (await askForToken(question))) {
    try {
      // What was meant for one JVM must not reach the next.
      await request("GET", "health");
      return await request(method, path, body);
    } catch (failure) {
      if (!isRefusal(failure, 401)) {
        throw failure;
      }
      question = "That token is wrong. The agent's own changes at each start.";
    }
  }
  return null;
}

/**
 * @param {unknown} failure
 * @returns {Refused}
 */
export function explain(failure) {
  if (failure instanceof Refusal) {
    return { reason: failure.message, needsForce: failure.needsForce };
  }
  const reason =
    failure instanceof Restarted ? "The JVM has been restarted." : "The agent did not answer.";
  return { reason, needsForce: false };
}
