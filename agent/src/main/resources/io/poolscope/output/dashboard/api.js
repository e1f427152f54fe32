// Calls the agent's routes. Paths are relative, so the page also works behind a proxy's prefix.

import { askForToken, forgetToken, storedToken } from "./token.js";

const TIMEOUT_MILLIS = 20_000;

/** The agent answered, and said no. */
export class Refusal extends Error {
  constructor(status, { error, needsForce }) {
    super(error);
    this.status = status;
    this.needsForce = needsForce;
  }
}

export function poolPath(name) {
  return `pools/${encodeURIComponent(name)}`;
}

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
  if (!response.ok) {
    throw new Refusal(response.status, answer);
  }
  return answer;
}

/** A token from before a restart is dropped, as reading may need none. */
export function read(path) {
  const hadToken = storedToken() !== null;
  return request("GET", path).catch((failure) =>
    failure.status === 401 && hadToken ? request("GET", path) : Promise.reject(failure),
  );
}

/** Asks for a token until the agent takes one. Resolves to null if the user gives up. */
export async function withToken(reason, method, path, body) {
  let question = reason;
  while (storedToken() !== null || (await askForToken(question))) {
    try {
      return await request(method, path, body);
    } catch (failure) {
      if (failure.status !== 401) {
        throw failure;
      }
      question = "That token is wrong. The agent's own changes at each start.";
    }
  }
  return null;
}

export function explain(failure) {
  return failure instanceof Refusal ? failure.message : "The agent did not answer.";
}
