import { Problem } from "./protocol.js";
import { tr, trPlural } from "./sentences.js";

const MOST_LETTERS = 27;
const MOST_DECIMALS = 4;
const LAST_GENERATION = 2n ** 1000n;
/** Any larger power is past the last generation anyway, and could take long to work out. */
const LARGEST_EXPONENT = 2000;
const LONGEST_TYPED = 500;
/** What a Chinese input method types for the keys whose signs have no full-width form. */
const CHINESE_SIGNS = Object.entries({
  "。": ".",
  "、": "/",
  "……": "^",
  "——": "_",
  "【": "[",
  "】": "]",
});

/**
 * An integer with its thousands grouped, or in scientific form once that is too long to read.
 * @param {bigint | string} integer
 * @param {number} letters the room for it, not counting a sign
 */
export function formatInteger(integer, letters = MOST_LETTERS) {
  const value = BigInt(integer);
  const sign = value < 0n ? "−" : "";
  const digits = String(value).replace("-", "");
  const grouped = digits.replace(/\B(?=(\d{3})+$)/g, ",");
  if (grouped.length <= Math.min(letters, MOST_LETTERS)) return sign + grouped;
  const exponent = `e${digits.length - 1}`;
  const decimals = Math.max(1, Math.min(MOST_DECIMALS, letters - 2 - exponent.length));
  return `${sign}${digits[0]}.${digits.slice(1, 1 + decimals)}${exponent}`;
}

/** @param {number} value */
export function formatNumber(value) {
  return value.toLocaleString("en-US", { maximumFractionDigits: 2 });
}

/**
 * A ratio of integers of any size, or 0 if the whole is.
 * @param {bigint} part
 * @param {bigint} whole
 */
export function shareOf(part, whole) {
  return whole > 0n ? Number((part << 20n) / whole) / 2 ** 20 : 0;
}

/** Math.max does not take these. @param {bigint} one @param {bigint} other */
export function larger(one, other) {
  if (one > other) return one;
  return other;
}

/** As in "1,200 cells". @param {bigint | string} count */
export function describeCells(count) {
  return trPlural("{count} cell", "{count} cells", BigInt(count), { count: formatInteger(count) });
}

/** A number or a rule as it would have been typed without an input method. @param {string} text */
export function halfWidth(text) {
  const mended = CHINESE_SIGNS.reduce((so, [sign, key]) => so.replaceAll(sign, key), text);
  return mended.normalize("NFKC");
}

/** Reads 1103, 1,103, 1e9 or 2^40, as `petri run --gens` does. @param {string} text */
export function parseGeneration(text) {
  const typed = halfWidth(text).trim();
  const generation = typed.length <= LONGEST_TYPED ? evaluate(typed) : null;
  if (generation === null) {
    throw new Problem(
      tr('"{text}" is not a generation. Write a whole number such as 1103, 1e9 or 2^40.', {
        text: typed.slice(0, 40),
      }),
    );
  }
  if (generation > LAST_GENERATION) {
    throw new Problem(tr("Petri counts generations up to 2^1000, and this goes past that."));
  }
  return generation;
}

/** Reads a coordinate, written like a generation but perhaps with a sign. @param {string} text */
export function parseInteger(text) {
  const typed = halfWidth(text).trim();
  const digits = typed.replace(/^[-−+] ?/, "");
  const size = typed.length <= LONGEST_TYPED ? evaluate(digits) : null;
  if (size === null) {
    throw new Problem(
      tr('"{text}" is not a coordinate. Write a whole number such as 250, -1e9 or 2^40.', {
        text: typed.slice(0, 40),
      }),
    );
  }
  if (size > LAST_GENERATION)
    throw new Problem(tr("A coordinate can be at most 2^1000 either way."));
  return /^[-−]/.test(typed) ? -size : size;
}

/** @param {string} typed */
function evaluate(typed) {
  if (/^(\d+|\d{1,3}([,_ ]\d{3})+)$/.test(typed)) return BigInt(typed.replace(/\D/g, ""));
  const raised = typed.match(/^(\d+) ?(?:\^|\*\*) ?(\d+)$/);
  if (raised) return power(BigInt(raised[1]), Number(raised[2]));
  const [, whole, decimals = "", exponent] = typed.match(/^(\d+)(?:\.(\d+))?e\+?(\d+)$/i) ?? [];
  if (!whole) return null;
  const scaled = BigInt(whole + decimals) * power(10n, Number(exponent));
  const divisor = power(10n, decimals.length);
  return scaled % divisor === 0n ? scaled / divisor : null;
}

/** @param {bigint} base @param {number} exponent */
function power(base, exponent) {
  return base ** BigInt(Math.min(exponent, LARGEST_EXPONENT));
}
