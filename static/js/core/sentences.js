// Text for users. English is the source; for another language the page loads a catalogue before
// its modules. Write each sentence whole and literally, so that it can be found and translated.

/**
 * @typedef {object} Catalogue
 * @property {string} language its code
 * @property {(n: number) => number} formOf which plural form a count takes
 * @property {Record<string, string | string[]>} messages
 *
 * @typedef {Record<string, string | number | bigint>} Values
 */

/** @type {Catalogue | undefined} */
const catalogue = Reflect.get(globalThis, "petriCatalogue");
const messages = new Map(Object.entries(catalogue?.messages ?? {}));

export const LANGUAGE = catalogue?.language ?? "en";

/** A place for a value. As in Python, "{name:,}" groups a number's thousands. */
const PLACE = /\{(\w+)(:,)?\}/g;

/** A sentence, with values in its named places. @param {string} source @param {Values} [values] */
export function tr(source, values) {
  return filled(lookUp(source) ?? source, values);
}

/**
 * The form of a sentence that goes with a count, which is its value `n`.
 * @param {string} singular
 * @param {string} plural
 * @param {number | bigint} n
 * @param {Values} [values]
 */
export function trPlural(singular, plural, n, values) {
  const english = Number(n) === 1 ? singular : plural;
  return filled(lookUp(singular, catalogue?.formOf(Number(n))) ?? english, { n, ...values });
}

/**
 * A sentence whose English has other meanings elsewhere. The context tells which.
 * @param {string} context
 * @param {string} source
 * @param {Values} [values]
 */
export function trContext(context, source, values) {
  return filled(lookUp(`${context}\x04${source}`) ?? source, values);
}

/**
 * A sentence whose values are elements, such as links or fields, as a list of children.
 * @template Part
 * @param {string} source
 * @param {Record<string, Part>} parts
 */
export function trParts(source, parts) {
  const pieces = (lookUp(source) ?? source).split(/\{(\w+)\}/);
  return pieces.map((piece, index) => (index % 2 ? parts[piece] : piece)).filter(Boolean);
}

/** Sentences one after the other, leaving out empty ones. @param {string[]} sentences */
export function paragraph(...sentences) {
  const [start = "", ...rest] = sentences.filter(Boolean);
  return rest.reduce(
    (first, second) => trContext("two sentences", "{first} {second}", { first, second }),
    start,
  );
}

/** Items as in "a, b, c". @param {string[]} items */
export function series([start = "", ...others]) {
  return others.reduce(
    (first, rest) => trContext("a list", "{first}, {rest}", { first, rest }),
    start,
  );
}

/** Items as in "a, b and c". @param {string[]} items */
export function allOf(items) {
  if (items.length < 2) return series(items);
  const [others, last] = [series(items.slice(0, -1)), items[items.length - 1]];
  return tr("{others} and {last}", { others, last });
}

/** @param {string} key @param {number} form */
function lookUp(key, form = 0) {
  const found = messages.get(key);
  return Array.isArray(found) ? found[form] : found;
}

/** @param {string} text @param {Values} values */
function filled(text, values = {}) {
  return text.replace(PLACE, (_, name, isGrouped) =>
    isGrouped ? /** @type {number} */ (values[name]).toLocaleString("en-US") : String(values[name]),
  );
}
