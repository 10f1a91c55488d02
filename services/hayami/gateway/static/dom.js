// Builds elements. Strings always become text nodes, so nothing in a document can become markup.

export const byId = (id) => document.getElementById(id);

/** Replaces the children of `parent`. Arrays are flattened; false, null and undefined are skipped. */
export function fill(parent, ...children) {
  const present = children.flat(Infinity).filter((child) => child !== false && child != null);
  const fragment = new DocumentFragment();
  for (const child of present) fragment.append(child);
  parent.replaceChildren(fragment);
  return parent;
}

function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    // The Content-Security-Policy forbids style attributes, but not the style object.
    else if (name === "style") Object.assign(element.style, value);
    else if (name.startsWith("aria-") && value != null) element.setAttribute(name, value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, children);
}

export const html = (tag, attributes = {}, ...children) =>
  build(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const button = (label, onclick, attributes = {}) =>
  html("button", { type: "button", onclick, ...attributes }, label);

/** A list that shows a few `items` at a time, each as `draw(item)`, and a button for more. */
export function pagedList(items, draw, size, moreLabel) {
  const list = html("ul");
  const showMore = () => {
    const shown = list.children.length;
    list.append(...items.slice(shown, shown + size).map(draw));
    more.hidden = list.children.length === items.length;
  };
  const more = button(moreLabel, showMore);
  showMore();
  return [list, more];
}

export const clamp = (number, least, most) => Math.max(least, Math.min(number, most));
