// Generated from webapp/protocol/ by tools/generate_types.py. Do not edit: run `make format`.
// biome-ignore-all format: generated

export const MAX_SIDE = 8192;
export const MAX_STROKE_CELLS = 1000000;
export const MAX_NAMED_STATES = 8;
export const MAX_CLAUSES = 32;
export const MAX_CONDITIONS = 3;
export const MAX_NAME_LENGTH = 40;
export const MAX_CHANGES = 2000;
export const MAX_KNOWN_FINDS = 200;
export const MAX_FORESEEN_TEXT = 64000;
export const MAX_SEED = 999999999;
export const MAX_SIDE_WITH_CHANCE = 1024;
export const HOST = 0;
export const REPLACING_EDITS = ["load", "clear", "blank", "soup", "solid-soup"];
