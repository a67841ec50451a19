// Building the page. Text only ever becomes a text node, so no name can be markup.

export const find = (selector) => document.querySelector(selector);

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
      for (const { name, value } of node.attributes) present.setAttribute(name, value);
      patch(present, node);
    }
  });
  for (const node of old.slice(fresh.length)) node.remove();
}
