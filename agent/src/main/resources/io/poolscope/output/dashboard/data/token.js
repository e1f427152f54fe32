// The token: asked for when it is first needed, and kept until the tab closes.

import { state } from "../state.js";
import { h, render } from "../ui/dom.js";

const TOKEN_KEY = "poolscope-token";
/** @type {Promise<boolean> | null} */
let pendingQuestion = null;

export function storedToken() {
  return sessionStorage.getItem(TOKEN_KEY);
}

export function forgetToken() {
  sessionStorage.removeItem(TOKEN_KEY);
}

/**
 * Resolves to whether a token was given. Those who ask at the same time share one dialog.
 * @param {string} reason
 */
export function askForToken(reason) {
  const dialog = /** @type {HTMLDialogElement} */ (document.getElementById("token"));
  pendingQuestion ??= new Promise((resolve) => {
    render(dialog, tokenForm(dialog, reason));
    dialog.returnValue = "";
    dialog.onclose = () => {
      const given = dialog.returnValue === "given";
      if (given) {
        sessionStorage.setItem(TOKEN_KEY, dialog.querySelector("input")?.value.trim() ?? "");
      }
      render(dialog);
      pendingQuestion = null;
      resolve(given);
    };
    dialog.showModal();
  });
  return pendingQuestion;
}

/**
 * @param {HTMLDialogElement} dialog
 * @param {string} reason
 */
function tokenForm(dialog, reason) {
  const command = `java -jar poolscope.jar token ${state.overview?.agent.pid ?? "<pid>"}`;
  return h(
    "form.stack",
    { method: "dialog" },
    h("h2", { id: "token-title" }, "A token is needed"),
    h("p", reason, " This command prints a token, on the JVM's machine:"),
    h("p.command", h("code", command)),
    h(
      "label.field",
      "Token",
      h("input", { type: "password", required: true, autocomplete: "off", pattern: "[ -~]+" }),
    ),
    h(
      "div.actions",
      h("button.primary", { value: "given" }, "Continue"),
      h("button", { type: "button", onclick: () => dialog.close() }, "Cancel"),
    ),
  );
}
