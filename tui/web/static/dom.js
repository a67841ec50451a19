// Building the page. Text only ever becomes a text node, so no name can be markup.

export const find = (selector) => document.querySelector(selector);
export const findAll = (selector) => [...document.querySelectorAll(selector)];

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children.flat().filter(Boolean));
  return element;
}

/** Children that are empty, null or false are left out. */
export function html(tag, attributes, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function classes(flags) {
  return Object.keys(flags)
    .filter((name) => flags[name])
    .join(" ");
}

/** For a screen reader alone. */
export const unseen = (text) => html("span", { class: "unseen" }, text);

/** Changes only what differs, so that the focus, a screen reader's place and a selection all stay put. */
export function show(parent, ...children) {
  patch(parent, filled(document.createDocumentFragment(), {}, children));
}

const madeFrom = new WeakMap();

/** For a list that grows at its head, where `show` would rewrite every item. Each keeps its node as it moves down. */
export function showEach(parent, items, build) {
  const spare = [...parent.children].reverse(); // the oldest first, in case two are alike
  const nodes = [...items].reverse().map((item) => {
    const source = JSON.stringify(item);
    const at = spare.findIndex((node) => madeFrom.get(node) === source);
    const node = at < 0 ? build(item) : spare.splice(at, 1)[0];
    madeFrom.set(node, source);
    return node;
  });
  for (const node of spare) node.remove();
  nodes.reverse().forEach((node, at) => {
    if (parent.children[at] !== node) parent.insertBefore(node, parent.children[at]);
  });
}

/** The same function, but it does nothing if it is given what it was given last time. */
export function whenChanged(draw) {
  let drawn;
  return (...facts) => {
    const source = JSON.stringify(facts);
    if (source !== drawn) draw(...facts);
    drawn = source;
  };
}

function patch(parent, wanted) {
  const [old, fresh] = [[...parent.childNodes], [...wanted.childNodes]];
  fresh.forEach((node, at) => {
    const present = old[at];
    if (!present) parent.append(node);
    else if (present.nodeName !== node.nodeName) present.replaceWith(node);
    else if (present.isEqualNode(node)) return;
    else if (node.nodeType === Node.TEXT_NODE) present.data = node.data;
    else {
      for (const name of present.getAttributeNames()) if (!node.hasAttribute(name)) present.removeAttribute(name);
      for (const { name, value } of node.attributes) {
        if (present.getAttribute(name) !== value) present.setAttribute(name, value);
      }
      patch(present, node);
    }
  });
  for (const node of old.slice(fresh.length)) node.remove();
}
