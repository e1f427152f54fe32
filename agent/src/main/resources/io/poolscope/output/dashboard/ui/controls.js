// Buttons, fields and folds.

import { state, update } from "../state.js";
import { h } from "./dom.js";
import { count } from "./format.js";

/** @type {(label: Content, onclick: () => unknown, props?: Props) => Described} */
export function button(label, onclick, props) {
  return h("button", { type: "button", onclick, ...props }, label);
}

/** @type {(options: string[][], props: Props) => Described} Each option is a value and a label. */
export function choice(options, props) {
  return h(
    "select",
    props,
    options.map(([value, label]) => h("option", { value }, label)),
  );
}

/** @type {(label: string, checked: boolean, set: (checked: boolean) => unknown) => Described} */
export function checkbox(label, checked, set) {
  return h(
    "label.check",
    h("input", { type: "checkbox", checked, onchange: (event) => set(event.target.checked) }),
    label,
  );
}

/** @type {(submit: () => unknown, ...content: Content[]) => Described} */
export function form(submit, ...content) {
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    submit();
  };
  return h("form.stack.padded", { onsubmit }, content);
}

/** @type {(key: string, open: boolean) => void} */
function setUnfolded(key, open) {
  if (open !== state.unfolded.has(key)) {
    state.unfolded[open ? "add" : "delete"](key);
    update();
  }
}

/**
 * A fold whose content is made only while it is open.
 * @type {(key: string, summary: Content, content: () => Content) => Described}
 */
export function fold(key, summary, content) {
  const open = state.unfolded.has(key);
  return h(
    "details.fold",
    { key, open, ontoggle: (event) => setUnfolded(key, event.target.open) },
    h("summary", summary),
    open && content(),
  );
}

/**
 * The first few of a long list, and the button that shows the rest.
 * @template Item
 * @param {string} key
 * @param {Item[]} items
 * @param {number} few
 * @returns {[Item[], Content]}
 */
export function firstFew(key, items, few) {
  const all = state.unfolded.has(key);
  const label = all ? "Show fewer" : `Show all ${count(items.length)}`;
  return [
    all ? items : items.slice(0, few),
    items.length > few && button(label, () => setUnfolded(key, !all), { key, class: "more" }),
  ];
}
