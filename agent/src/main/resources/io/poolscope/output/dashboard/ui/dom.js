// Describes elements, and brings the document in line with a description. Elements that stay are
// kept, and with them focus, selection and scroll. A string only ever becomes a text node.

import { staying } from "./moves.js";
import { selectedElement } from "./selection.js";

const SVG_NAMESPACE = "http://www.w3.org/2000/svg";
const INVISIBLE = /[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu;
/** @type {Record<string, string>} */
const ESCAPES = { "\n": "\\n", "\r": "\\r", "\t": "\\t" };
const NO_ATTRIBUTES = new Set(["key", "draw", "lazy"]);
// What is out of view can still be searched, or read aloud, so it is renewed in turns.
const RENDERS_OUT_OF_VIEW = 30;

/** @typedef {{held: Element | null, inUse: Element | null, draws: (() => void)[]}} Pass */

/** @type {WeakMap<Node, {id: string, props: Props}>} */
const described = new WeakMap();
/** @type {WeakMap<Element, number>} The renders that each has left to skip. */
const outOfView = new WeakMap();
const viewport = new IntersectionObserver(noteVisibility, { rootMargin: "300px" });

/**
 * An element, as "tag.class.class", with or without props.
 * @param {string} selector
 * @param {Props | Content} [first]
 * @param {Content[]} content
 * @returns {Described}
 */
export function h(selector, first, ...content) {
  const hasProps = first?.constructor === Object && !("tag" in /** @type {object} */ (first));
  const props = /** @type {Props} */ (hasProps ? first : {});
  const [tag, ...classes] = selector.split(".");
  const className = [...classes, props.class].filter(Boolean).join(" ");
  return {
    tag,
    props: { ...props, class: className || null },
    children: present(hasProps ? content : [/** @type {Content} */ (first), content]),
  };
}

/**
 * What someone has selected is left as it is.
 * @param {Element} parent
 * @param {Content[]} content
 */
export function render(parent, ...content) {
  const focused = document.activeElement;
  const held = selectedElement();
  /** @type {Pass} */
  const pass = { held, inUse: held ?? focused, draws: [] };
  patchChildren(parent, present(content), pass);
  // Only now does each element have its final width.
  for (const draw of pass.draws) {
    draw();
  }
  if (focused instanceof HTMLElement && focused.isConnected && focused !== document.activeElement) {
    focused.focus({ preventScroll: true });
  }
}

/**
 * @param {Content} content
 * @param {(Described | string)[]} [into]
 */
function present(content, into = []) {
  if (Array.isArray(content)) {
    for (const each of content) {
      present(each, into);
    }
  } else if (content || content === 0) {
    into.push(typeof content === "number" ? String(content) : content);
  }
  return into;
}

/**
 * @param {Element} parent
 * @param {(Described | string)[]} children
 * @param {Pass} pass
 */
function patchChildren(parent, children, pass) {
  const old = [...parent.childNodes];
  const oldPlaceOf = new Map(old.map((node, place) => [described.get(node)?.id, place]));
  const ids = idsOf(children);
  const oldPlaces = ids.map((id) => oldPlaceOf.get(id) ?? -1);
  const nodes = children.map((child, index) => old[oldPlaces[index]] ?? create(parent, child));
  if (nodes.length !== old.length || nodes.some((node, index) => node !== old[index])) {
    const kept = new Set(nodes);
    for (const gone of old.filter((node) => !kept.has(node))) {
      gone.remove();
    }
    const pinned = nodes.findIndex((node) => node.contains(pass.inUse));
    const inPlace = staying(oldPlaces, pinned);
    for (let index = nodes.length - 1; index >= 0; index--) {
      if (!inPlace.has(index)) {
        parent.insertBefore(nodes[index], nodes[index + 1] ?? null);
      }
    }
  }
  children.forEach((child, index) => {
    const node = nodes[index];
    if (typeof child === "string") {
      patchText(node, child, parent.localName === "pre");
      described.set(node, { id: ids[index], props: {} });
    } else if (node !== pass.held) {
      patchElement(/** @type {HTMLElement} */ (node), child, pass);
      described.set(node, { id: ids[index], props: child.props });
    }
  });
}

/** @param {(Described | string)[]} children */
function idsOf(children) {
  /** @type {Map<string, number>} */
  const seen = new Map();
  return children.map((child) => {
    const kind =
      typeof child === "string" ? "#text" : `${child.tag} ${child.props.key ?? firstClass(child)}`;
    seen.set(kind, (seen.get(kind) ?? 0) + 1);
    return `${kind} ${seen.get(kind)}`;
  });
}

/** @param {Described} element */
function firstClass({ tag, props }) {
  // A button that changes its looks must keep the focus.
  return tag === "button" ? "" : (props.class || "").split(" ", 1)[0];
}

/**
 * @param {Element} parent
 * @param {Described | string} child
 */
function create(parent, child) {
  if (typeof child === "string") {
    return document.createTextNode("");
  }
  return child.tag === "svg" || parent.namespaceURI === SVG_NAMESPACE
    ? document.createElementNS(SVG_NAMESPACE, child.tag)
    : document.createElement(child.tag);
}

/**
 * @param {Node} node
 * @param {string} text
 * @param {boolean} keepLines
 */
function patchText(node, text, keepLines) {
  const shown = text.replace(INVISIBLE, (c) =>
    keepLines && (c === "\n" || c === "\t")
      ? c
      : (ESCAPES[c] ?? `\\u${c.charCodeAt(0).toString(16).padStart(4, "0")}`),
  );
  if (node.nodeValue !== shown) {
    node.nodeValue = shown;
  }
}

/**
 * @param {HTMLElement} element
 * @param {Described} description
 * @param {Pass} pass
 */
function patchElement(element, { props, children }, pass) {
  const before = described.get(element)?.props ?? {};
  const { draw, lazy } = props;
  if (draw) {
    pass.draws.push(() => draw(element));
  } else if (!lazy) {
    patchChildren(element, children, pass);
  } else if (isDue(element)) {
    patchChildren(element, present(lazy()), pass);
  }
  if (lazy && !before.lazy) {
    viewport.observe(element);
  }
  for (const name of Object.keys({ ...before, ...props })) {
    if (props[name] !== before[name] && !NO_ATTRIBUTES.has(name)) {
      setProp(element, name, props[name]);
    }
  }
}

/** @param {Element} element */
function isDue(element) {
  const toSkip = outOfView.get(element);
  if (toSkip !== undefined) {
    outOfView.set(element, toSkip > 0 ? toSkip - 1 : RENDERS_OUT_OF_VIEW);
  }
  return !toSkip;
}

/** @param {IntersectionObserverEntry[]} entries */
function noteVisibility(entries) {
  entries.forEach(({ target, isIntersecting, boundingClientRect }, index) => {
    const lazy = described.get(target)?.props.lazy;
    if (target instanceof HTMLTableRowElement) {
      // A style may then leave cells out, while the page keeps its length.
      target.toggleAttribute("data-out-of-view", !isIntersecting);
      target.style.height = isIntersecting ? "" : `${boundingClientRect.height}px`;
    }
    if (!target.isConnected) {
      viewport.unobserve(target);
    } else if (!isIntersecting) {
      outOfView.set(target, index % RENDERS_OUT_OF_VIEW);
    } else if (outOfView.delete(target) && lazy) {
      render(target, lazy());
    }
  });
}

/**
 * @param {HTMLElement} element
 * @param {string} name
 * @param {unknown} value
 */
function setProp(element, name, value) {
  if (name === "style") {
    // The policy forbids the style attribute, but not the object model.
    Object.assign(element.style, value);
  } else if (name.startsWith("on") || name === "value" || name === "checked") {
    if (Reflect.get(element, name) !== value) {
      Reflect.set(element, name, value ?? null);
    }
  } else if (value == null || value === false) {
    element.removeAttribute(name);
  } else {
    element.setAttribute(name, value === true ? "" : String(value));
  }
}
