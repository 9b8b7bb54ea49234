import { formatNumber } from "../core/format.js";
import { tr, trContext } from "../core/sentences.js";

/** @import { Speed } from "../core/protocol.js" */

export const DEFAULT_SPEED = 20;

const EVERY_GENERATION = [0.5, 1, 2, 3, 5, 10, 15, 20, 30, 45, 60];
const DOUBLINGS = Array.from({ length: 14 }, (_, index) => 120 * 2 ** index);

/** @type {Speed[]} */
export const SPEED_STOPS = [...EVERY_GENERATION, ...DOUBLINGS, "max"];

/** @param {Speed} speed */
const magnitude = (speed) => (speed === "max" ? Infinity : speed);

/** The index of the first stop that is at least this fast. @param {Speed} speed */
export function stopIndex(speed) {
  return SPEED_STOPS.findIndex((stop) => magnitude(stop) >= magnitude(speed));
}

/** @param {Speed} speed */
export function faster(speed) {
  return SPEED_STOPS.find((stop) => magnitude(stop) > magnitude(speed)) ?? speed;
}

/** @param {Speed} speed */
export function slower(speed) {
  return SPEED_STOPS[stopIndex(speed) - 1] ?? speed;
}

/** @param {Speed} speed */
export function describeSpeed(speed) {
  return speed === "max"
    ? trContext("speed", "Max")
    : tr("{speed} gen/s", { speed: formatNumber(speed) });
}

/**
 * Whether a measured rate is worth showing. It is a whole number, and it wobbles.
 * @param {string} rate
 * @param {Speed} speed
 */
export function fallsShort(rate, speed) {
  return Number(rate) + 1 < 0.9 * magnitude(speed);
}
