/** Finding, copying and making elements. Text only ever goes in as text. */

/**
 * The element that the markup promises, of the type that the caller needs.
 * @template {Element} T
 * @param {ParentNode} root
 * @param {string} selector
 * @param {new () => T} type
 */
export function findAs(root, selector, type) {
  const element = root.querySelector(selector);
  if (!(element instanceof type)) throw new Error(`No ${type.name} matches ${selector}`);
  return element;
}

/**
 * @param {ParentNode} root
 * @param {string} selector
 */
export const find = (root, selector) => findAs(root, selector, HTMLElement);

/**
 * @param {ParentNode} root
 * @param {string} selector
 */
export const findAll = (root, selector) =>
  [...root.querySelectorAll(selector)].filter((element) => element instanceof HTMLElement);

/**
 * A copy of the one element in a `<template>`.
 * @param {string} id
 */
export function fromTemplate(id) {
  const { content } = findAs(document, `#${id}`, HTMLTemplateElement);
  return document.importNode(find(content, "*"), true);
}

/**
 * Leaves unchanged text alone, so that a selection survives and a live region stays quiet.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * @param {ParentNode} root
 * @param {Record<string, string | number>} texts by selector
 */
export function fill(root, texts) {
  for (const [selector, text] of Object.entries(texts)) setText(find(root, selector), `${text}`);
}

/** @typedef {Record<string, string | number>} Attributes */

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function dress(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export const html = (tag, attributes = {}, ...children) =>
  dress(document.createElement(tag), attributes, children);

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export const svg = (tag, attributes = {}, ...children) =>
  dress(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/**
 * One of the symbols in parts/shell.html.
 * @param {string} name
 */
export const icon = (name) =>
  svg(
    "svg",
    { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("use", { href: `#i-${name}` }),
  );

/**
 * Makes the children of `parent` match `wanted`. A child whose key is still wanted is left in
 * place, so it keeps its focus and does not replay its animation.
 * @param {Element} parent
 * @param {Iterable<[key: string, make: () => Element]>} wanted
 */
export function reconcile(parent, wanted) {
  const makers = new Map(wanted);
  const kept = new Map();
  for (const child of [...parent.children]) {
    const key = child.getAttribute("data-key") ?? "";
    if (makers.has(key)) kept.set(key, child);
    else child.remove();
  }
  let next = parent.firstElementChild;
  for (const [key, make] of makers) {
    const child = kept.get(key) ?? dress(make(), { "data-key": key }, []);
    if (child === next) next = child.nextElementSibling;
    else parent.insertBefore(child, next);
  }
}
