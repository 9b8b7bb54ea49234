/**
 * @import { Box, Cell, Point } from "../core/box.js"
 * @import { Area, Bounds, Edit, Grid, Lattice, Rule, Stroke, Turn } from "../core/protocol.js"
 * @import { Camera } from "./camera.js"
 * @import { LatticeRenderer } from "./render/lattice.js"
 *
 * @typedef {object} Subject what is to be fitted. Its rule may not be on the board yet
 * @property {string} kind
 * @property {Bounds} bounds
 * @property {Grid | null} grid
 * @property {Lattice} [lattice] if not the one on screen
 * @property {bigint} past how many earlier generations there are to show
 * @property {number} [closest] CSS pixels a cell, if it may come closer than usual
 *
 * @typedef {object} PaintInput what a kind paints
 * @property {Camera} camera
 * @property {LatticeRenderer} renderer has the frame, the rule and the theme
 * @property {Stroke[]} strokes those that the frame does not show yet
 * @property {Cell | null} pointed the cell under the pointer
 *
 * @typedef {object} KindView the members of a kind of world that need no editor
 * @property {(camera: Camera, subject: Subject) => void} fit
 * @property {(camera: Camera, point: Point) => Cell} cellAt
 * @property {(context: CanvasRenderingContext2D, scenery: PaintInput) => void} paint
 * @property {(camera: Camera, place: Parameters<Camera["goTo"]>[0]) => void} goTo takes a link's view
 * @property {(camera: Camera) => void} align corrects a view that was centred on the pattern
 * @property {(camera: Camera) => Point} zoomAnchor the point that the zoom buttons keep in place
 * @property {(cell: Cell, region: Box | null) => bigint[]} coordinatesOf as the user counts them
 * @property {(coordinates: bigint[], rule: Rule) => Cell | null} cellWith the inverse, if the world has that cell
 * @property {(turn: Turn, rule: Rule) => boolean} allowsTurn
 * @property {(side: number | null) => string} describeSoup names a size that Random offers
 * @property {(rule: Rule, side: number | null, cells: {density: number, seed: number}) => Edit} [soup]
 *   the edit that Random makes, if not a rectangle around the middle of the view
 * @property {{footer: string, label: string}} [editMode] the footer that a phone edits it with, and
 *   the name of the button that leads there, if not Draw
 * @property {Area} [painted] the area that it paints, if that is the same whatever the cells
 * @property {string} [cursor] the pointer's shape, if not the tool's
 */

export {};
