// The sizing advice. Each asking replays the pool's load in the JVM, so it is asked for seldom.

import { explain, poolPath, read } from "./api.js";
import { h } from "./dom.js";
import { duration, percent } from "./format.js";
import { card, nothing, prose } from "./parts.js";
import { canChange, choice, propose } from "./resize.js";
import { differences } from "./settings.js";
import { state, update } from "./state.js";

const AIMS_MILLIS = [10, 100, 1000, 10_000];
const ADVICE_LIFE_MILLIS = 10_000;

let aimMillis = 100;
let asked = { path: null, at: 0, answer: null };

function currentAdvice(name) {
  const path = `${poolPath(name)}/advice?waitP95Millis=${aimMillis}`;
  if (path !== asked.path || (!state.trouble && Date.now() - asked.at > ADVICE_LIFE_MILLIS)) {
    const question = { path, at: Date.now(), answer: path === asked.path ? asked.answer : null };
    asked = question;
    read(path)
      .catch((failure) => ({ reason: explain(failure) }))
      .then((answer) => {
        question.answer = answer;
        update();
      });
  }
  return asked.answer;
}

export function adviceCard(pool) {
  if (state.saved) {
    const saved = state.data.advice?.find((each) => each.pool === pool.name);
    return saved && card("Sizing advice", null, adviceBody(saved, pool.settings));
  }
  const advice = currentAdvice(pool.name);
  const oninput = (event) => {
    aimMillis = Number(event.target.value);
    update();
  };
  const aims = AIMS_MILLIS.map((millis) => [String(millis), duration(millis)]);
  return card(
    "Sizing advice",
    h("label.aim", "Wait p95 under ", choice(aims, { value: String(aimMillis), oninput })),
    advice ? adviceBody(advice, pool.settings) : nothing("Replaying the pool's load…"),
  );
}

function adviceBody({ recommended, predicted, reason }, settings) {
  const changes = recommended && differences(settings, recommended);
  return h(
    "div.stack.padded",
    h("p", prose(reason)),
    recommended &&
      h(
        "div.outcome",
        changes || h("strong", "The pool has these sizes now."),
        h(
          "p.faint",
          `Predicted: a p95 wait of ${duration(predicted.waitP95Millis)}, threads ${percent(predicted.utilization)} busy, ${percent(predicted.rejectedShare)} rejected.`,
        ),
      ),
    changes &&
      canChange() &&
      h(
        "div.actions",
        h("button", { type: "button", onclick: () => propose(recommended) }, "Try these sizes"),
      ),
  );
}
