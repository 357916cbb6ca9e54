// Building a page. Text goes in as `textContent`, never as markup.

export const find = (selector) => document.querySelector(selector);

export function add(parent, tag, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}
