// Finding and making the page's HTML elements.

/**
 * Find an element of page.html.
 * @param {string} id
 */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * Add an element that holds some words. They stay text, whatever they are.
 * @param {Element} parent
 * @param {string} tag
 * @param {string} words
 * @param {string} className
 */
function addWords(parent, tag, words, className = "") {
  const element = document.createElement(tag);
  element.textContent = words;
  element.className = className;
  parent.append(element);
  return element;
}

/**
 * Replace an element by an empty copy, so that no listener of the last puzzle stays on it.
 * @param {string} id
 */
function renewElement(id) {
  byId(id).replaceWith(byId(id).cloneNode(false));
  return byId(id);
}

/**
 * Tell a screen reader.
 * @param {string} words
 */
function speak(words) {
  byId("spoken").textContent = words;
}
