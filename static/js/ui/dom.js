/**
 * The element that the templates are known to hold.
 * @template {Element} T
 * @param {ParentNode} root
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
export function find(root, selector, type) {
  const found = root.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`No ${type.name} matches ${selector}`);
  return found;
}

/** The element marked `data-part="name"`. @param {ParentNode} root @param {string} name */
export function part(root, name) {
  return find(root, `[data-part="${name}"]`, HTMLElement);
}

/**
 * A new element. Strings among its children become text, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/**
 * For text that is set often. A new text node would be read out again by screen readers, and has
 * the browser check the page's `:has()` rules again.
 * @param {Element} parent
 * @param {string} text
 */
export function setText(parent, text) {
  if (parent.textContent === text) return;
  const { firstChild, lastChild } = parent;
  if (text && firstChild instanceof Text && firstChild === lastChild) firstChild.data = text;
  else parent.textContent = text;
}

/** One of the drawings in templates/partials/icons.html. @param {string} name */
export function icon(name) {
  return svgElement(
    "svg",
    { class: "icon", "aria-hidden": "true" },
    svgElement("use", { href: `#icon-${name}` }),
  );
}

/** Whether keys and pastes aimed at this target are typing. @param {EventTarget | null} target */
export function takesText(target) {
  const typed =
    "textarea, select, input:not([type=range], [type=checkbox], [type=radio], [type=file])";
  return target instanceof Element && target.matches(typed);
}

/**
 * A new SVG element.
 * @param {"svg" | "g" | "rect" | "circle" | "path" | "text" | "use"} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function svgElement(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/**
 * A new button that does something when it is pressed.
 * @param {Record<string, string>} attributes
 * @param {() => unknown} press
 * @param {(Node | string)[]} children
 */
export function button(attributes, press, ...children) {
  const made = element("button", { type: "button", ...attributes }, ...children);
  made.addEventListener("click", press);
  return made;
}

/**
 * Adds an event listener, and returns what removes it.
 * @param {EventTarget} target
 * @param {string} type
 * @param {(event: Event) => unknown} listener
 */
export function listen(target, type, listener) {
  target.addEventListener(type, listener);
  return () => target.removeEventListener(type, listener);
}
