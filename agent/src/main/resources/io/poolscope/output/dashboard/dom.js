// Describes elements, and brings the document in line with a description. Elements that stay are
// kept, and with them focus, selection and open folds. A string only ever becomes a text node.

const SVG_NAMESPACE = "http://www.w3.org/2000/svg";
const INVISIBLE = /[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu;
const ESCAPES = { "\n": "\\n", "\r": "\\r", "\t": "\\t" };
const described = new WeakMap();

/**
 * An element, as "tag.class.class". Beside attributes, props may hold `on...` handlers, `style`,
 * a `key` that tells it from its siblings, and `draw`, which fills the element by itself.
 */
export function h(selector, ...content) {
  const [first] = content;
  const hasProps = first?.constructor === Object && !first.tag;
  const props = hasProps ? content.shift() : {};
  const [tag, ...classes] = selector.split(".");
  const className = [...classes, props.class].filter(Boolean).join(" ");
  return { tag, props: { ...props, class: className || null }, children: present(content) };
}

export function render(parent, ...content) {
  const focused = document.activeElement;
  patchChildren(parent, present(content));
  // An element that moves among its siblings loses the focus.
  if (focused?.isConnected && focused !== document.activeElement) {
    focused.focus({ preventScroll: true });
  }
}

function present(content) {
  return content.flat(Infinity).filter((child) => child || child === 0);
}

function patchChildren(parent, children) {
  const existing = new Map([...parent.childNodes].map((node) => [described.get(node)?.id, node]));
  const seen = new Map();
  const nodes = children.map((child) => {
    const kind = child.tag ? `${child.tag} ${child.props.key ?? ""}` : "#text";
    seen.set(kind, (seen.get(kind) ?? 0) + 1);
    const id = `${kind} ${seen.get(kind)}`;
    const node = existing.get(id) ?? create(parent, child);
    existing.delete(id);
    return { node, child, id };
  });
  for (const gone of existing.values()) {
    gone.remove();
  }
  let next = parent.firstChild;
  for (const { node, child, id } of nodes) {
    if (node === next) {
      next = next.nextSibling;
    } else {
      parent.insertBefore(node, next);
    }
    if (child.tag) {
      patchElement(node, child, described.get(node)?.props ?? {});
    } else {
      patchText(node, String(child), parent.localName === "pre");
    }
    described.set(node, { id, props: child.props });
  }
}

function create(parent, { tag }) {
  if (!tag) {
    return document.createTextNode("");
  }
  return tag === "svg" || parent.namespaceURI === SVG_NAMESPACE
    ? document.createElementNS(SVG_NAMESPACE, tag)
    : document.createElement(tag);
}

function patchText(node, text, keepLines) {
  const shown = text.replace(INVISIBLE, (c) =>
    keepLines && (c === "\n" || c === "\t")
      ? c
      : (ESCAPES[c] ?? `\\u${c.charCodeAt(0).toString(16).padStart(4, "0")}`),
  );
  if (node.data !== shown) {
    node.data = shown;
  }
}

function patchElement(element, { props, children }, before) {
  if (!props.draw) {
    patchChildren(element, children);
  }
  for (const name of Object.keys({ ...before, ...props })) {
    if (props[name] !== before[name] && name !== "key" && name !== "draw") {
      setProp(element, name, props[name]);
    }
  }
  props.draw?.(element);
}

function setProp(element, name, value) {
  if (name === "style") {
    // The policy forbids the style attribute, but not the object model.
    Object.assign(element.style, value);
  } else if (name.startsWith("on") || name === "value" || name === "checked") {
    if (element[name] !== value) {
      element[name] = value ?? null;
    }
  } else if (value == null || value === false) {
    element.removeAttribute(name);
  } else {
    element.setAttribute(name, value === true ? "" : value);
  }
}
