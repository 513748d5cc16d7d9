// Elements are built one by one, and never parsed from text, so users' words stay words.

/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: Event) => void)>} Attributes */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value !== null && value !== undefined) element.setAttribute(name, String(value));
  }
  return refill(element, children);
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Child[]} children
 */
export function refill(element, ...children) {
  const fragment = document.createDocumentFragment();
  /** @param {Child} child */
  const add = (child) => {
    if (Array.isArray(child)) child.forEach(add);
    else if (child || child === 0) fragment.append(typeof child === "number" ? String(child) : child);
  };
  add(children);
  element.replaceChildren(fragment);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @param {Child} label
 * @param {() => void} onclick
 * @param {Attributes} attributes
 */
export function button(label, onclick, attributes = {}) {
  return html("button", { type: "button", onclick, ...attributes }, label);
}

/**
 * A button that is either on or off.
 * @param {Child} label
 * @param {boolean} on
 * @param {() => void} onclick
 * @param {Attributes} attributes
 */
export function chip(label, on, onclick, attributes = {}) {
  return button(label, onclick, { "aria-pressed": on, ...attributes });
}

/**
 * @param {string} label
 * @param {Child[]} buttons
 */
export function chips(label, ...buttons) {
  return html("div", { class: "t-chips", role: "group", "aria-label": label }, buttons);
}

/**
 * A row of buttons under its name.
 * @param {string} label
 * @param {Child[]} buttons
 */
export function question(label, ...buttons) {
  return [html("h4", {}, label), chips(label, buttons)];
}

/** @param {string} key */
export function titled(key) {
  return key.charAt(0).toUpperCase() + key.slice(1).replaceAll("_", " ");
}

/**
 * A list with an item taken out if it is there, and put in if not.
 * @param {string[]} list
 * @param {string} item
 */
export function toggled(list, item) {
  return list.includes(item) ? list.filter((each) => each !== item) : [...list, item];
}
