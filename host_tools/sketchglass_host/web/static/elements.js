// Building a page. Text goes in as `textContent`, never as markup.

export const find = (selector) => document.querySelector(selector);

export function add(parent, tag, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

/** Gives each element with a `data-text` the text of that name. */
export function translate(texts, language) {
  for (const element of document.querySelectorAll("[data-text]")) {
    element.textContent = texts[element.dataset.text];
    if (language) element.lang = language;
  }
}
