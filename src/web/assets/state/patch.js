// Changes the page in place to look like a draft of it, so that the focus, the typing and a press all last.

import { assign, attributesOf, h } from "../dom.js";

/** @type {WeakMap<Node, HTMLElement>} */
const widgets = new WeakMap();

/**
 * Stands in a draft for an element that looks after its own contents.
 * @param {HTMLElement} widget
 */
export function keep(widget) {
  const placeholder = document.createComment("");
  widgets.set(placeholder, widget);
  return placeholder;
}

/**
 * What tells a node from its siblings. One that holds a control, and may come after one that comes and goes, needs
 * an id or a `data-key`.
 * @param {Node} node
 */
const keyOf = (node) =>
  node instanceof HTMLElement ? `${node.nodeName} ${node.id || node.dataset.key || node.classList[0]}` : node.nodeName;

/** @type {WeakMap<Node, string>} */
const keys = new WeakMap();

/**
 * @param {HTMLElement} parent
 * @param {Node[]} drafts
 */
function patchChildren(parent, drafts) {
  /** @type {Map<string | undefined, Node[]>} */
  const reusable = new Map();
  for (const node of [...parent.childNodes].reverse()) {
    if (!reusable.get(keys.get(node))?.push(node)) reusable.set(keys.get(node), [node]);
  }
  const wanted = drafts.map((draft) => {
    const widget = widgets.get(draft);
    if (widget) return widget;
    const key = keyOf(draft);
    const node = reusable.get(key)?.pop() ?? blank(draft);
    keys.set(node, key);
    if (node instanceof HTMLElement) {
      patchChildren(node, [...draft.childNodes]);
      assign(node, attributesOf.get(draft) ?? {});
    } else if (node.nodeValue !== draft.nodeValue) node.nodeValue = draft.nodeValue;
    return node;
  });
  const stays = new Set(wanted);
  for (const node of [...parent.childNodes]) if (!stays.has(node)) node.remove();
  let next = parent.firstChild;
  for (const node of wanted) {
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/** @param {Node} draft */
const blank = (draft) => (draft instanceof HTMLElement ? document.createElement(draft.localName) : draft.cloneNode());

/**
 * The content is copied, so an element that the caller holds on to must go in through `keep`.
 * @param {HTMLElement} element
 * @param {...import("../dom.js").Content} content
 */
export const patch = (element, ...content) => patchChildren(element, [...h("div", {}, content).childNodes]);
