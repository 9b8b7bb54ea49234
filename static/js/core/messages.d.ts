// Generated from webapp/protocol/ by tools/generate_types.py. Do not edit: run `make format`.
// biome-ignore-all format: generated

/** An integer of any size, as decimal text. */
export type Big = string;

/** Bytes, as base64 text. */
export type Base64 = string;

export const MAX_SIDE: number;
export const MAX_STROKE_CELLS: number;
export const MAX_NAMED_STATES: number;
export const MAX_CLAUSES: number;
export const MAX_CONDITIONS: number;
export const MAX_NAME_LENGTH: number;
export const MAX_CHANGES: number;
export const MAX_KNOWN_FINDS: number;
export const MAX_FORESEEN_TEXT: number;
export const MAX_SEED: number;
export const MAX_SIDE_WITH_CHANCE: number;
export const HOST: number;
export const REPLACING_EDITS: string[];

export type Speed = number
  | "max";

export type Command = EditCommand
  | RestoreCommand
  | PauseCommand
  | UndoCommand
  | RedoCommand
  | StepCommand
  | StepBackCommand
  | SeekCommand
  | ResetCommand
  | PlayCommand
  | SetSpeedCommand
  | CompareCommand
  | CancelCommand
  | ShareCommand
  | WriteCommand
  | AssessCommand
  | ExportCommand
  | MeasureCommand
  | PastCommand
  | AssembleCommand
  | SetViewCommand
  | WatchCommand
  | CreditCommand
  | JoinCommand
  | HoldCommand
  | LookCommand
  | PointCommand
  | LeadCommand
  | DescribeCommand
  | AttemptCommand
  | PassClockCommand
  | LockCommand
  | CloseCommand
  | RemoveCommand
  | RenewCodeCommand
  | EndCommand
  | SetChallengeCommand
  | ShowAttemptCommand;

export type Edit = LoadEdit
  | ClearEdit
  | BlankEdit
  | SoupEdit
  | SolidSoupEdit
  | StrokeEdit
  | ChangeRuleEdit
  | EraseEdit
  | FillEdit
  | InvertEdit
  | AdvanceEdit
  | MoveEdit
  | ReposeEdit
  | CarryEdit
  | StampEdit
  | SetGivenEdit;

export type ServerEvent = DoneEvent
  | ErrorEvent
  | AboutEvent
  | PlotEvent
  | BusyEvent
  | IdleEvent
  | TwinEvent
  | FullEvent
  | NewBaseEvent
  | FateEvent
  | SelectionFateEvent
  | ObjectsEvent
  | EnvelopeEvent
  | ForeseenEvent
  | LanesEvent
  | FoundPlacesEvent
  | RoomStatusEvent
  | MembersEvent
  | CursorsEvent
  | HostSightEvent
  | EditedEvent
  | WallEvent
  | PartedEvent;

/** Replace the board with a pattern file as the server wrote it. */
export type LoadEdit = {
  kind: "load";
  text: string;
};

/** Keep only the rule, at generation 0. */
export type ClearEdit = {
  kind: "clear";
};

/** Replace the board with an empty one under a rule. */
export type BlankEdit = {
  kind: "blank";
  rule: string;
  /** the rule file's text, so that replay never depends on a folder */
  source?: string | null;
};

/** Replace the board with a box of random cells, under the same rule at generation 0. */
export type SoupEdit = {
  kind: "soup";
  left: Big;
  top: Big;
  width: number;
  height: number;
  density: number;
  seed: number;
  states?: number;
  /** by Catagolue's name */
  symmetry?: string;
};

/** Replace a 3D board with a block of random cells in the middle of its grid. */
export type SolidSoupEdit = {
  kind: "solid-soup";
  side: number;
  density: number;
  seed: number;
};

/** Set cells, given as dx, dy, dx, dy... from (x, y), to one state. */
export type StrokeEdit = {
  kind: "stroke";
  x: Big;
  y: Big;
  state: number;
  points: number[];
};

/** Go on under another rule. */
export type ChangeRuleEdit = {
  kind: "rule";
  rule: string;
  /** the rule file's text, so that replay never depends on a folder */
  source?: string | null;
  /** whether a table that has a plainer notation takes that */
  simplifies?: boolean;
};

/** A box as [left, top, right, bottom], inclusive. */
export type Area = [left: Big, top: Big, right: Big, bottom: Big];

/** Empty an area, or everything but it. */
export type EraseEdit = {
  kind: "erase";
  area: Area;
  outside?: boolean;
};

/** Replace the cells of an area, of up to 2^26 cells, with random ones. */
export type FillEdit = {
  kind: "fill";
  area: Area;
  density: number;
  seed: number;
  states?: number;
};

/** Exchange an area's empty cells with those of one state. */
export type InvertEdit = {
  kind: "invert";
  area: Area;
  state?: number;
};

/** Run an area's cells alone, or all but those, while the rest and the generation stay. */
export type AdvanceEdit = {
  kind: "advance";
  area: Area;
  outside?: boolean;
};

/** Lift an area, turn it, and put its cells down with its new top left at (left, top). */
export type MoveEdit = {
  kind: "move";
  area: Area;
  left: Big;
  top: Big;
  turn?: "anticlockwise" | "clockwise" | "flip-x" | "flip-y" | "none";
};

/** So many of the lattice's turns clockwise, after swapping left and right if `mirrored`. */
export type Pose = [steps: number, mirrored: boolean];

/** Turn an area along with its lattice, from the way that it lies now to another. */
export type ReposeEdit = {
  kind: "turn";
  area: Area;
  before: Pose;
  after: Pose;
};

/**
 * Lift an area, lay its cells in a pose, shift them, and put them over the rest.
 *
 * It takes the place of a carry of the same `lift` just before it, so what that covered is back.
 */
export type CarryEdit = {
  kind: "carry";
  lift: number;
  area: Area;
  pose: Pose;
  dx: Big;
  dy: Big;
  /** whether the lifted cells are thrown away instead */
  discards?: boolean;
  mode?: "and" | "copy" | "or" | "xor";
};

/** Add the cells of a pattern file, with the top left of their bounds at (left, top). */
export type StampEdit = {
  kind: "stamp";
  text: string;
  left: Big;
  top: Big;
  mode?: "and" | "copy" | "or" | "xor";
};

/** Give a Sudoku's square a digit, or none, and drop all that came of the old givens. */
export type SetGivenEdit = {
  kind: "given";
  /** in reading order */
  square: number;
  /** 0 for none */
  digit: number;
};

/** Apply an edit now, and drop the undone entries. */
export type EditCommand = {
  type: "edit";
  edit: LoadEdit | ClearEdit | BlankEdit | SoupEdit | SolidSoupEdit | StrokeEdit | ChangeRuleEdit | EraseEdit | FillEdit | InvertEdit | AdvanceEdit | MoveEdit | ReposeEdit | CarryEdit | StampEdit | SetGivenEdit;
  /** counted up from 1; `credit` has none */
  seq?: number;
  /** In a live room, where it may be sent again on any connection and must count only once. */
  serial?: number;
};

/** An edit, and the generation at which it was made. */
export type Entry = {
  generation: Big;
  edit: LoadEdit | ClearEdit | BlankEdit | SoupEdit | SolidSoupEdit | StrokeEdit | ChangeRuleEdit | EraseEdit | FillEdit | InvertEdit | AdvanceEdit | MoveEdit | ReposeEdit | CarryEdit | StampEdit | SetGivenEdit;
};

/** Pattern files of where one entry has led, so that a restore need not replay that far. */
export type Base = {
  /** its index; the page drops the base when it drops that entry */
  entry: number;
  patterns: string[];
};

/** Replace the whole board, paused. */
export type RestoreCommand = {
  type: "restore";
  /** the first is a `load` */
  entries: Entry[];
  generation: Big;
  /** how many of the last entries */
  undone?: number;
  base?: Base | null;
  /** counted up from 1; `credit` has none */
  seq?: number;
};

/** Stop playing. */
export type PauseCommand = {
  type: "pause";
  /** The one on screen. A playing board goes back to it, but not past an edit or where play began. */
  generation?: Big | null;
  /** counted up from 1; `credit` has none */
  seq?: number;
};

/** Pause, take back the last entry in force (never the first), and go to its generation. */
export type UndoCommand = {
  type: "undo";
  /** counted up from 1; `credit` has none */
  seq?: number;
  /** In a live room, where it may be sent again on any connection and must count only once. */
  serial?: number;
};

/** Pause, and go to just after the first undone entry. */
export type RedoCommand = {
  type: "redo";
  /** counted up from 1; `credit` has none */
  seq?: number;
  /** In a live room, where it may be sent again on any connection and must count only once. */
  serial?: number;
};

/** Pause, then go one generation on. */
export type StepCommand = {
  type: "step";
  /** counted up from 1; `credit` has none */
  seq?: number;
};

/** Pause, then go one generation back. */
export type StepBackCommand = {
  type: "back";
  /** counted up from 1; `credit` has none */
  seq?: number;
};

/** Pause, then go to a generation. */
export type SeekCommand = {
  type: "seek";
  generation: Big;
  /** counted up from 1; `credit` has none */
  seq?: number;
};

/** Pause, then return to the start: the last load or edit. */
export type ResetCommand = {
  type: "reset";
  /** counted up from 1; `credit` has none */
  seq?: number;
};

/** Start playing, or if it is, take other places to stop at. */
export type PlayCommand = {
  type: "play";
  /** pause on reaching this one */
  stop?: Big | null;
  /** in place of the first, go to the second */
  loop?: [Big, Big] | null;
  /** counted up from 1; `credit` has none */
  seq?: number;
};

/** Set the generations a second. */
export type SetSpeedCommand = {
  type: "speed";
  speed: number | "max";
  /** counted up from 1; `credit` has none */
  seq?: number;
};

/** A difference, and the generation at which the boards part. */
export type Comparison = {
  difference: string;
  split?: Big;
  /** the second board's first cells, if they parted before the first's */
  twin?: string | null;
};

/** Replace the second board, which outlasts a `restore` and goes into `share`. */
export type CompareCommand = {
  type: "compare";
  comparison?: Comparison | null;
  /** counted up from 1; `credit` has none */
  seq?: number;
};

/** Only cut work short. */
export type CancelCommand = {
  type: "cancel";
  /** counted up from 1; `credit` has none */
  seq?: number;
};

/** The words that came with a board, which might answer its question. */
export type HeldBack = {
  name: string;
  author: string;
  comment: string;
};

/**
 * What is asked about a board's start. Without a goal it is only a question.
 *
 * Browsers store it with the board, so its fields keep their meaning.
 */
export type Challenge = {
  ask?: string;
  /** as in a link, such as `lasts:100` */
  goal?: string;
  /** how many may be changed */
  cells?: number;
  /** where they may be */
  area?: Area;
  hint?: string;
  /** of one of Petri's own */
  id?: string;
  /** the cells that were changed, if this is handed in */
  answer?: [Big, Big, number][];
  /** who handed it in */
  by?: string;
  held_back?: HeldBack;
};

/** Make a link. */
export type ShareCommand = {
  type: "share";
  /** counted up from 1; `credit` has none */
  seq?: number;
  start?: boolean;
  /** only the cells in it */
  area?: Area | null;
  name?: string | null;
  author?: string | null;
  comment?: string | null;
  x: string;
  y: string;
  zoom: string;
  speed: number | "max";
  play?: boolean;
  w?: string | null;
  h?: string | null;
  /** if not, a board that is too large for its link gets no `path` */
  store?: boolean;
  challenge?: Challenge | null;
  /** a pattern file for the challenge, in place of the board's cells */
  posed_on?: string | null;
};

/** Write a pattern file. */
export type WriteCommand = {
  type: "write";
  /** None for the shortest form, as links and edits hold it */
  suffix?: string | null;
  /** only the cells that a `carry` has just put down, if one has */
  carried?: boolean;
  /** counted up from 1; `credit` has none */
  seq?: number;
  /** the start, and not the present */
  start?: boolean;
  /** only the cells in it */
  area?: Area | null;
  name?: string | null;
  author?: string | null;
  comment?: string | null;
};

/** Say what a pattern file would keep and where it would open, without writing it. */
export type AssessCommand = {
  type: "assess";
  suffix: string;
  /** counted up from 1; `credit` has none */
  seq?: number;
  /** the start, and not the present */
  start?: boolean;
  /** only the cells in it */
  area?: Area | null;
  name?: string | null;
  author?: string | null;
  comment?: string | null;
};

/**
 * Draw a picture or an animation. The board ends where it was.
 *
 * A GIF follows the timeline, so edits in its range show. No frames are sent meanwhile.
 */
export type ExportCommand = {
  type: "export";
  /** `.png`, `.svg` or `.gif` */
  suffix: string;
  /** of a GIF; by default the excerpt's generation */
  first?: Big | null;
  /** by default `first` */
  last?: Big | null;
  dark?: boolean;
  /** frame the pattern without the ships that have left it */
  without_escaped?: boolean;
  /** counted up from 1; `credit` has none */
  seq?: number;
  /** the start, and not the present */
  start?: boolean;
  /** only the cells in it */
  area?: Area | null;
  name?: string | null;
  author?: string | null;
  comment?: string | null;
};

/** Get the box around the present cells in an area. */
export type MeasureCommand = {
  type: "measure";
  /** by default all */
  area?: Area | null;
  /** around what an `advance` of the area would make of them */
  advanced?: boolean;
  /** counted up from 1; `credit` has none */
  seq?: number;
};

/** Get an area of up to 256 cells a side at its last few generations. */
export type PastCommand = {
  type: "past";
  area: Area;
  count: number;
  /** counted up from 1; `credit` has none */
  seq?: number;
};

/** Join the binary messages before this one, and run them as one large `restore`. */
export type AssembleCommand = {
  type: "assemble";
  /** counted up from 1; `credit` has none */
  seq?: number;
};

/** Choose what frames show. */
export type SetViewCommand = {
  type: "view";
  /** this and `top` are multiples of 2^`scale` */
  left: Big;
  top: Big;
  /** in pixels */
  width: number;
  height: number;
  /** a pixel covers 2^`scale` cells a side */
  scale: number;
  /** counted up from 1; `credit` has none */
  seq?: number;
};

/** Some cells, and for how many generations to look for their fate. */
export type Selection = {
  area: Area;
  fate: number;
};

/** An edit that has not been made, or that may yet be revised. */
export type Floating = {
  /** new for each question, and repeated in its answers */
  id: number;
  /** new whenever more than the edit's position has changed */
  shape: number;
  edit: StampEdit | CarryEdit;
  /** how many generations to search */
  fate: number;
};

/** Replace what is explained. At first nothing is. */
export type WatchCommand = {
  type: "watch";
  /** how many generations to search for the start's fate */
  fate?: number | null;
  selection?: Selection | null;
  /** whether to name the objects in view */
  objects?: boolean;
  /** whether to send the cells in view that have been alive */
  envelope?: boolean;
  /** whether frames have the plane `next` */
  next?: boolean;
  /** the one whose change frames explain */
  cell?: [Big, Big] | null;
  /** an edit whose outcome and lanes to tell */
  foresee?: Floating | null;
  /** with `foresee`: an edit near which to try others */
  find_place?: Floating | null;
  /** counted up from 1; `credit` has none */
  seq?: number;
};

/** Allow one more frame. */
export type CreditCommand = {
  type: "credit";
  /** counted up from 1; `credit` has none */
  seq?: number;
};

/** Enter the room. This must come first. */
export type JoinCommand = {
  type: "join";
  /** the host's, or one that a guest's browser has made up and keeps */
  secret: string;
  /** the same for as long as the page counts its changes */
  page: string;
  /** counted up from 1; `credit` has none */
  seq?: number;
};

/** Make this page's edits and queries at the generation on its screen, or with null, now. */
export type HoldCommand = {
  type: "hold";
  generation?: Big | null;
  /** counted up from 1; `credit` has none */
  seq?: number;
};

/** Start or stop frames, and forget the last `view` and `watch`. There is no answer. */
export type LookCommand = {
  type: "look";
  wanted: boolean;
  /** counted up from 1; `credit` has none */
  seq?: number;
};

/** Move this page's cursor, in cells, or hide it. There is no answer. */
export type PointCommand = {
  type: "point";
  at?: [string, string] | null;
  /** counted up from 1; `credit` has none */
  seq?: number;
};

/** What a camera looks at, as in a link. */
export type Sight = {
  x: string;
  y: string;
  zoom: string;
  w?: string;
  h?: string;
};

/** Tell where the host is looking. There is no answer. */
export type LeadCommand = {
  type: "lead";
  sight: Sight;
  /** counted up from 1; `credit` has none */
  seq?: number;
};

/** What stands in place of a pattern's own text. Labels are in the comment. */
export type Credits = {
  name?: string;
  author?: string;
  comment?: string;
};

/** Replace the board's credits. */
export type DescribeCommand = {
  type: "describe";
  credits: Credits;
  /** counted up from 1; `credit` has none */
  seq?: number;
};

/** Show the host a guest's copy of the challenge. */
export type AttemptCommand = {
  type: "attempt";
  challenge: number;
  /** its start, as a pattern file that the server wrote */
  text: string;
  /** whether to judge it */
  check?: boolean;
  /** counted up from 1; `credit` has none */
  seq?: number;
};

/** Let a member run the clock. The host always may. */
export type PassClockCommand = {
  type: "pass-clock";
  member: number;
  /** counted up from 1; `credit` has none */
  seq?: number;
};

/** Let only the host, and whoever has the clock, draw; or everyone again. */
export type LockCommand = {
  type: "lock";
  locked: boolean;
  /** counted up from 1; `credit` has none */
  seq?: number;
};

/** Keep out all who have not been in the room yet, or admit them again. */
export type CloseCommand = {
  type: "close";
  closed: boolean;
  /** counted up from 1; `credit` has none */
  seq?: number;
};

/** Send a guest away for good. */
export type RemoveCommand = {
  type: "remove";
  member: number;
  /** whether their edits are taken back too */
  erases?: boolean;
  /** counted up from 1; `credit` has none */
  seq?: number;
};

/** Make sure that there is a join code that has not expired. */
export type RenewCodeCommand = {
  type: "renew-code";
  /** counted up from 1; `credit` has none */
  seq?: number;
};

/** End the room for everyone. */
export type EndCommand = {
  type: "end";
  /** counted up from 1; `credit` has none */
  seq?: number;
};

/** Send a challenge to the room, or end it. */
export type SetChallengeCommand = {
  type: "challenge";
  /** of its link */
  query?: string | null;
  /** counted up from 1; `credit` has none */
  seq?: number;
};

/** Put a guest's copy on the shared board. */
export type ShowAttemptCommand = {
  type: "show-attempt";
  member: number;
  /** counted up from 1; `credit` has none */
  seq?: number;
};

/** A command has run. This comes before the first frame that shows it. */
export type DoneEvent = {
  type: "done";
  seq: number;
  /** the board's; for `edit`, the one at which it was made, to store in its entry */
  generation: Big;
  bounds: [Big, Big, Big, Big] | null;
  /** for `share`: `?rle=...` or `s/<id>`, relative to the site's root */
  path?: string;
  /** for `write`: a pattern file; for `assess`: some sentences */
  text?: string;
  /** for `export`: the file in base64, or null if cut short */
  data?: string | null;
  /** for `measure` */
  found?: [Big, Big, Big, Big];
  /**
   * For `past`: the area at consecutive generations, the present last. Each is base64 of three
   * bytes a cell: column, row, state. The oldest are left out past 150,000 cells, and all but the
   * present if replay is slow or cut short.
   */
  layers?: string[];
};

/** Something was refused or failed, and the board is as it was. */
export type ErrorEvent = {
  type: "error";
  /** 0 if no command is to blame */
  seq: number;
  message: string;
};

/** The numbers of live neighbours that are all that a rule looks at. */
export type Counts = {
  /** as digits */
  births: string;
  survivals: string;
  /** the highest possible count */
  neighbours: number;
  /** the notation, with `{births}` and `{survivals}` to fill in */
  template: string;
};

/** A number in a model's notation, from which the page builds a control. */
export type Parameter = {
  name: string;
  label: string;
  value: number;
  least: number;
  most: number;
  step: number;
};

/** The numbers of a model that people may vary. */
export type ModelParameters = {
  /** the rule's `text`, with each parameter's name in braces */
  template: string;
  items: Parameter[];
  /** whether the grid's size is one of them */
  sets_grid: boolean;
};

/** A state other than the empty one. */
export type NamedState = {
  name: string;
  /** rrggbb */
  colour: string;
};

/** How many neighbours must be in a state. A bound that is null does not apply. */
export type Condition = {
  /** null for any but the empty one */
  state: number | null;
  least: number | null;
  most: number | null;
};

/** A sentence: a cell in one state becomes another, if it meets all the conditions. */
export type Clause = {
  /** null for any */
  was: number | null;
  becomes: number;
  conditions: Condition[];
  /** in percent */
  chance: number | null;
};

/** A rule as the designer shows it. A cell that no clause matches stays as it is. */
export type Design = {
  version: 1;
  name: string;
  neighbourhood: "hexagonal" | "moore" | "von neumann";
  /** matters only if a clause has a chance */
  seed: number;
  states: NamedState[];
  clauses: Clause[];
};

/** A rectangle of cells, and how its edges are joined. A side of 0 has no end. */
export type Grid = {
  /** P, T, K, C or S */
  kind: string;
  width: number;
  height: number;
  shift_x: number;
  shift_y: number;
  twist_x: boolean;
  twist_y: boolean;
  bounds: [Big, Big, Big, Big];
};

/**
 * The shapes and places of cells.
 *
 * Cell (x, y) is drawn as `outlines[(x + skew * y) mod their number]`, moved by
 * `x * axes[0] + y * axes[1]`.
 */
export type Lattice = {
  name: string;
  axes: number[][];
  outlines: number[][][];
  skew: number;
  /** so many turns about the pivot make a full one */
  turns: number;
  pivot: number[];
};

/** All that the page needs to know of a rule. */
export type Rule = {
  /** of world, such as `plane` or `line` */
  kind: string;
  capabilities: ("area" | "bounds" | "cells" | "compare" | "ending" | "fate" | "grids" | "history" | "inspect" | "objects" | "space-time")[];
  /** the canonical string: `notation`, `grid_text` and `order` */
  text: string;
  notation: string;
  /** such as `:T200,200`; may be empty */
  grid_text: string;
  /** if it is well known */
  name: string | null;
  /** words such as "infinite plane" */
  space: string;
  states: number;
  /** `#rrggbb` for the states from 1 on; null leaves it to the theme */
  colours: string[] | null;
  /** from state 1 on; may be empty */
  state_names: string[];
  /** the same: right, up, left, down, diamond, or "" for the whole cell */
  icons: string[];
  /** above 1 if blocks of cells change together; they shift by 1 each generation */
  block_side: number;
  /** the `states` that suits a `soup` or a `fill` */
  soup_states: number;
  /** the states that count as alive when births and deaths are marked */
  living: number[];
  counts: Counts | null;
  /**
   * The next state of each neighbourhood as a digit: 512 in a MAP's order, or an elementary
   * rule's 8 from `000` up.
   */
  table: string | null;
  /** a sentence on how the picture differs from the literal rule */
  caveat: string | null;
  /** the notation of the two-state rule that it adds states to, as Super does */
  base: string | null;
  /** the notation of its History rule, or of a History rule's base */
  history_switch: string | null;
  /** what follows the grid in `text`, such as `@sweep`; usually empty */
  order: string;
  order_name: "random" | "sweep" | "together";
  /** whether it can have an update order on its grid */
  takes_order: boolean;
  parameters: ModelParameters | null;
  /** the text of its rule file */
  source: string | null;
  /** its sentences, if it was made of any */
  design: Design | null;
  grid: Grid | null;
  /** of the cells that exist; null if all do */
  box: [Big, Big, Big, Big] | null;
  /** the kinds of grid that it runs on, `none` among them */
  boundaries: string[];
  /** whether joined edges can be shifted */
  shifts: boolean;
  /** in 3D, the cut through a slice */
  lattice: Lattice;
  /** whether `/api/flow` has its curves */
  is_road: boolean;
  /** in 3D, with three axes and the corners of solids */
  solid: Lattice | null;
  /** the `density` that suits a `soup`; null for the usual */
  soup_density: number | null;
  /** If the states form a circle: a verb, and how many further on the state is that each acts on. */
  relations: [string, number][];
};

/** A pattern apart from its cells. This comes before the first frame for which it differs. */
export type AboutEvent = {
  type: "about";
  name: string;
  author: string;
  /** lines */
  comments: string[];
  rule: Rule;
};

/** The population plot has changed. The page keeps the start of each list, and appends. */
export type PlotEvent = {
  type: "plot";
  kept_samples: number;
  /** generation and population, in order; up to 512 in all */
  samples: [Big, Big][];
  kept_edits: number;
  /** the generations at which there are edits */
  edits: Big[];
  kept_states?: number;
  /** Only under designed rules: a generation, and the population of each state from 1 on. */
  states?: [Big, Big[]][];
};

/** Slow work is going on, such as compiling or a jump, until the next `idle`. */
export type BusyEvent = {
  type: "busy";
  label: string;
  generation: Big | null;
  target: Big | null;
  /** from 0 to 1, in an export */
  progress: number | null;
};

/** The slow work is over. */
export type IdleEvent = {
  type: "idle";
};

/** The second board's rule. This comes before the first frame for which it differs. */
export type TwinEvent = {
  type: "twin";
  rule: Rule;
};

/** There is no room for the board. The socket closes, and the page tries again. */
export type FullEvent = {
  type: "full";
  message: string;
};

/** Replay has grown slow: store this shortcut, and send it back with `restore`. */
export type NewBaseEvent = {
  type: "base";
  base: Base;
};

/** How many there are of one object. */
export type CensusRow = {
  apgcode: string;
  name: string;
  sort: string;
  count: number;
  /** rows of pixels */
  picture: number[][];
  /** in the phase that is pictured */
  cells: number;
  is_named: boolean;
  /** that phase as RLE, unless it has over 5,000 cells */
  text: string | null;
};

/** Objects that are all alike. */
export type Group = {
  apgcode: string | null;
  name: string;
  period: number;
  /** how far each moves in a period */
  dx: number;
  dy: number;
  /** holds all of an object's phases as it moves steadily */
  box: number[];
  /** pairs; each, added to the places' `x` and `y`, is the origin of a `box` */
  offsets: number[];
};

/** Where some objects are at `generation`, which holds from `first` to `last`. */
export type Places = {
  first: Big;
  /** null for ever */
  last: Big | null;
  /** false if there were more than 20,000 objects */
  complete: boolean;
  generation: Big;
  x: Big;
  y: Big;
  groups: Group[];
};

/** A statistic in words. */
export type Fact = {
  name: string;
  value: string;
  meaning: string;
  /** whether it needs a line to itself */
  wide: boolean;
};

/** The cells of an oscillator that have one period. */
export type PeriodCells = {
  period: number;
  /** in words */
  count: string;
  /** pairs, from the map's `x` and `y`; none if the map has over 20,000 cells */
  offsets: number[];
};

/** An oscillator's cells by their own periods, the longest first. */
export type PeriodMap = {
  x: Big;
  y: Big;
  groups: PeriodCells[];
};

/** What becomes of a pattern. */
export type Verdict = {
  kind: string;
  proven: boolean;
  headline: string;
  story: string;
  evidence: string;
  settles_at: Big | null;
  name: string | null;
  apgcode: string | null;
  /** up to 200 */
  census: CensusRow[];
  /** the objects beyond those */
  unlisted: number;
  /** in a period, by direction too; up to 200 */
  emits: CensusRow[];
  objects: Places | null;
  facts: Fact[];
  period_map: PeriodMap | null;
};

/** The search for the fate of the board's start. */
export type FateEvent = {
  type: "fate";
  status: "empty" | "failed" | "found" | "looking";
  /** the first generation */
  start: Big;
  /** how many generations may be run; on a line, a 25th of the horizon */
  limit: number;
  /** the generations asked for, or the server's most if that is less */
  horizon: number;
  /** how many have been run */
  searched?: number;
  /** if found */
  verdict?: Verdict;
};

/**
 * The search for the fate of the present cells in an area.
 *
 * During play it stays with the generation at which it was asked.
 */
export type SelectionFateEvent = {
  type: "selection";
  status: "empty" | "failed" | "found" | "looking";
  /** the first generation */
  start: Big;
  /** how many generations may be run; on a line, a 25th of the horizon */
  limit: number;
  /** the generations asked for, or the server's most if that is less */
  horizon: number;
  /** how many have been run */
  searched?: number;
  /** if found */
  verdict?: Verdict;
};

/** The objects that are in view now. */
export type ObjectsEvent = {
  type: "objects";
  objects: Places | null;
};

/** The filled pixels of a view of an envelope. Each is 2^`scale` cells a side. */
export type Trail = {
  /** the last that it includes */
  generation: Big;
  left: Big;
  top: Big;
  scale: number;
  /** triples of x, y and length */
  runs: number[];
};

/** The cells in view that have been alive since the start. */
export type EnvelopeEvent = {
  type: "envelope";
  status: "failed" | "found" | "looking";
  /** if found */
  trail?: Trail;
};

/** An outcome in words. */
export type Prospect = {
  kind: string;
  /** the verdict's, once the edit is made */
  headline: string;
  /** as in "Eats the stream" */
  effect: string | null;
  /** as in "Becomes an oscillator, period 30" */
  becomes: string | null;
};

/** The cells near an edit once its outcome has shown. */
export type Afterimage = {
  generation: Big;
  x: Big;
  y: Big;
  /** triples of x, y and length, from (`x`, `y`) */
  runs: number[];
};

/**
 * What would come of the watch's `foresee`. A `looking` withdraws the answer before it.
 *
 * A running board is sampled, unless it is too large and `waiting` for a pause.
 */
export type ForeseenEvent = {
  type: "foreseen";
  id: number;
  /** at which the edit would be made */
  generation: Big;
  status: "empty" | "failed" | "found" | "looking" | "waiting";
  /** while looking: the generations run so far */
  searched?: number;
  /** if found */
  prospect?: Prospect;
  picture?: Afterimage;
  /** if the edit would be refused */
  problem?: string;
};

/** A band that ships fly along. */
export type Lane = {
  /** of its ships */
  name: string;
  /** the generations between them, if they are a steady stream */
  period: number | null;
  /** its direction */
  dx: number;
  dy: number;
  x: Big;
  y: Big;
  /** the middle of its rear end, from (`x`, `y`) */
  start: [number, number];
  /** null if it has no end in sight */
  length: number | null;
  width: number;
};

/** The lanes of ships, while the watch has a `foresee`. */
export type LanesEvent = {
  type: "lanes";
  shape: number;
  generation: Big;
  board: Lane[];
  /** the floating cells' own, counted from the edit's position */
  carried: Lane[];
};

/** An edit, and what would come of it. */
export type FoundPlace = {
  edit: StampEdit | CarryEdit;
  /** at which to make it: the one searched, or the next */
  generation: Big;
  prospect: Prospect;
};

/** The distinct outcomes near the watch's `find_place` so far. None is sought during play. */
export type FoundPlacesEvent = {
  type: "places";
  id: number;
  generation: Big;
  status: "failed" | "found" | "looking";
  places: FoundPlace[];
  /** of `total` edits; fewer at the end if time ran out */
  tried: number;
  total: number;
  problem?: string;
};

/** Someone in a room, under a made-up handle. */
export type Member = {
  /** the host's is 0 */
  id: number;
  /** a key such as `teal`, by which the page's styles know it */
  colour: string;
  /** such as "Teal glider", in the reader's language */
  handle: string;
};

/** A challenge that has been sent to a room. */
export type RoomChallenge = {
  id: number;
  query: string;
};

/** How the room stands. This comes before `join` is answered, and at each change. */
export type RoomStatusEvent = {
  type: "room";
  you: Member;
  /** the member who runs it, besides the host */
  clock: number;
  locked: boolean;
  closed: boolean;
  code: string | null;
  /** in seconds since 1970 */
  code_expires: number | null;
  /** how long the room is kept once everyone has left */
  keep_days: number;
  challenge: RoomChallenge | null;
  /** changes when a load, clear or soup is made or undone */
  board: number;
  speed: number | "max";
  comparison: Comparison | null;
  credits: Credits;
};

/** Who is here, in the order in which they first came. */
export type MembersEvent = {
  type: "members";
  members: Member[];
};

/** The cursors that have moved, by member; null for one that is hidden. */
export type CursorsEvent = {
  type: "cursors";
  moved: ([number, [string, string] | null])[];
};

/** Where the host is looking. */
export type HostSightEvent = {
  type: "sight";
  sight: Sight;
};

/** The room's edits have changed. */
export type EditedEvent = {
  type: "edited";
  /** how many of this member's edits can be undone */
  undoable: number;
  redoable: number;
  /** whether anyone's edit is in force since the last load, clear or soup */
  touched: boolean;
  /** whether this page's own commands do not account for it */
  by_others: boolean;
};

/** A guest's copy of the challenge. */
export type Card = {
  member: Member;
  /** a PNG, like those of the library's cards */
  picture: Base64;
  /** as the server has judged. It stays so, and the card then keeps the solution */
  solved: boolean;
};

/** The cards that have changed: all for the host, and for a guest their own. */
export type WallEvent = {
  type: "wall";
  cards: Card[];
  /** whether the page is to drop all other cards */
  whole: boolean;
};

/** This page is out of the room, or was not let in. Only after `full` does it try again. */
export type PartedEvent = {
  type: "parted";
  reason: "closed" | "ended" | "full" | "missing" | "removed";
  message: string;
  /** once a room has ended: its last start, as a pattern file */
  text?: string;
  /** and the generation that it had reached */
  generation?: Big;
};

/**
 * One picture in a frame.
 *
 * `cells` is always there. `next`, the generation after, is there if it is watched and `scale`
 * is 0. A second board that is level with the first adds `twin`, and `differing`, which is not 0
 * where they differ. With a `carry` there may be `carried`, the cells that it put down, and
 * `beneath`, all that stayed. A kind of world may add parts of its own, which do not depend on the
 * view: `solid` is all the stored rows of a 3D grid, and `puzzle` the states in a Sudoku's box.
 */
export type PlaneLayout = {
  name: string;
  /** for each pixel: 1 or 8 */
  bits: number;
  /** how many, if not those of the view */
  pixels?: number;
};

/** Why a cell changes. It reads: "{situation}: it {outcome} ({clause}). {note}". */
export type Why = {
  x: Big;
  y: Big;
  reach: number;
  /** the rows around it, thinned past a reach of 24 */
  states: number[][];
  /** the same rows, with 1 where the rule looks */
  neighbours: number[][];
  /** how many neighbours the rule counts */
  counted: number;
  next_state: number;
  situation: string;
  outcome: string;
  clause: string;
  note: string;
};

/** How a second board stands. */
export type Compared = {
  generation: Big;
  /** why it cannot follow the first */
  problem: string | null;
  /** only if it is level with the first */
  population?: Big;
  /** of the cells that differ; likewise */
  count?: Big;
};

/** What a frame says besides its pictures. Counts and bounds are of the whole world. */
export type Header = {
  /** the last command applied, `view` and `watch` aside */
  seq: number;
  generation: Big;
  population: Big;
  bounds: [Big, Big, Big, Big] | null;
  /** the first and furthest generations since the last load, clear or soup */
  span: [Big, Big];
  /** the generation that `reset` returns to */
  start: Big;
  playing: boolean;
  /** the generations a second really reached */
  rate: Big | null;
  /** this and the next four are the view that the planes show */
  left: Big;
  top: Big;
  width: number;
  height: number;
  scale: number;
  /** in the order of their data */
  planes: PlaneLayout[];
  /** whether all plane data is one zlib stream; only for pages on another machine */
  deflated: boolean;
  /** a sentence on why the rule has stopped for good */
  ending?: string;
  /** Only in one dimension: the bounds around the first generation's row and the present one. */
  stacked?: [Big, Big, Big, Big] | null;
  /** if a cell is watched, except in 3D */
  why?: Why;
  /** if there is a second board */
  compare?: Compared;
  /** the edit that made these very cells, if it is a `carry` */
  carry?: CarryEdit;
};

/** The answer of `POST /api/rule` for a sound rule. */
export type CheckedRule = {
  rule: Rule;
  problem: null;
};

/** The answer of `POST /api/count` for any other text. Its status is 200 too. */
export type CountProblem = {
  problem: string;
};

/** The body of `POST /api/count`. */
export type CountRequest = {
  /** a typed matrix, or a call of `life_counter` */
  text: string;
  /** to use if the text gives none */
  ticks?: string;
};

/** The answer of `POST /api/count` for a sound matrix. */
export type Counted = {
  /** from tick 0 */
  populations: number[];
  /** the pattern file */
  text: string;
  problem: null;
};

/** The body of `POST /api/discover`, which searches for a moment from the soup `first` on. */
export type DiscoverRequest = {
  rule: string;
  /** the text of the rule's file */
  source: string | null;
  symmetry: string;
  root: string;
  first: number;
  /** codes not to describe again */
  known: string[];
};

/** What a code in a census stands for. */
export type FindDescription = {
  nature: "growth" | "oscillator" | "spaceship" | "still";
  name: string;
  sort: string;
  cells: number;
  /** rows of pixels; none for growth */
  picture: number[][];
  /** as RLE, without the rule's file; null for growth */
  text: string | null;
};

/** How many of one object some soups left, and the first that did. */
export type Find = {
  apgcode: string;
  count: number;
  soup: number;
  /** null if it is known */
  about: FindDescription | null;
};

/** A soup, and about how many generations it took to settle. */
export type LongLived = {
  generations: number;
  soup: number;
};

/** The answer of `POST /api/discover`. If the server is busy it may be of no soups. */
export type Discoveries = {
  soups: number;
  finds: Find[];
  unresolved: number[];
  longest: LongLived | null;
  /** why the search cannot go on; the status is 200 all the same */
  problem?: string | null;
  /** of searching that an address may have, if that is limited */
  minutes_an_hour?: number | null;
};

/** A saved board as the text of a `.petri` file, with its title or its file's name. */
export type DrawingFile = {
  name: string;
  text: string;
};

/** The body of `POST /api/zip`, which may be gzipped, and the answer of `POST /api/unzip`. */
export type DrawingFiles = {
  files: DrawingFile[];
};

/** A kind of file. A `pattern` goes to the command `write`, and the others to `export`. */
export type ExportFormat = {
  name: string;
  suffix: string;
  kind: "animation" | "pattern" | "picture";
  /** the only one that it holds, if any */
  lattice: string | null;
  /** whether it holds a rule file and no cells */
  is_rule?: boolean;
};

/** The answer of `GET /api/exports`. */
export type ExportFormats = {
  formats: ExportFormat[];
  max_frames: number;
};

/** The answer that goes with any 4xx or 5xx status. */
export type Failure = {
  error: string;
};

/** The answer of `GET /api/flow?rule=`: lists of density and flow. */
export type FlowCurves = {
  measured: [number, number][];
  /** null if unknown */
  exact: [number, number][] | null;
  /** whether a car's state is its speed plus 1 */
  has_speeds: boolean;
};

/** A view of a whole ghost. */
export type GhostPicture = {
  width: number;
  height: number;
  scale: number;
  /** 8 bits each */
  pixels: Base64;
};

/** The body of `POST /api/ghost`, which reshapes a pattern that floats over the board. */
export type GhostRequest = {
  text: string;
  turn?: "anticlockwise" | "clockwise" | "flip-x" | "flip-y" | "none";
  /** a rule to run one generation of */
  advance_under?: string | null;
  /** whether to go to the phase before, under that rule, instead */
  backwards?: boolean;
  /** the rule whose states the picture is to have */
  shown_under?: string | null;
  /** the text of those rules' file */
  rule_source?: string | null;
};

/** A pattern in the library, which `/api/link?pattern=<id>` opens. */
export type LibraryEntry = {
  id: string;
  name: string;
  facts: string;
  description: string;
  /** A `data:` address. `GET /api/library/<id>.png` has the same for a built-in pattern. */
  picture: string | null;
  /** whether `<id>.png?moving` animates it */
  moves: boolean;
  /** which a rule file lacks */
  has_cells?: boolean;
  is_gollys?: boolean;
};

/** The answer of `GET /api/library?q=&group=&offset=&limit=`. All parameters are optional. */
export type LibraryPage = {
  patterns: LibraryEntry[];
  /** why files of this page were left out */
  skipped: string[];
  total: number;
  /** the next page's offset */
  next: number | null;
  /** each filter's `group` and label */
  groups: [string, string][];
  /** why a folder of files is not listed whole */
  problem: string;
};

/** How a link's board opens. What the link leaves out is null. */
export type LinkOpening = {
  generation: Big | null;
  /** this and the next two are decimal text */
  x: string | null;
  y: string | null;
  zoom: string | null;
  speed: number | "max" | null;
  play: boolean;
  compare?: Comparison;
  /** this and the next are decimal text */
  w?: string;
  h?: string;
  challenge?: Challenge;
};

/** How a script wants its pattern opened. What it leaves out is null. */
export type Playback = {
  /** the view's middle on the board. This and the next two are decimal text */
  x: string | null;
  y: string | null;
  zoom: string | null;
  speed: number | null;
  play: boolean;
  /** whether to keep the pattern in view */
  fit: boolean;
  /** to go to at once */
  generation: Big | null;
  stop: Big | null;
  loop: Big | null;
  /** cells that the view moves each generation */
  track: [number, number] | null;
};

/** What a reading would have with its live and dead cells exchanged. */
export type Swapped = {
  text: string;
  population: Big;
  bounds: [Big, Big, Big, Big] | null;
  warnings: string[];
};

/** A pattern that has been read. A rule file alone is an empty one of the format `rule file`. */
export type Reading = {
  /** suits a `load` edit */
  text: string;
  name: string;
  author: string;
  has_comments: boolean;
  /** its file's name inside a zip */
  member: string;
  rule: string;
  notation: string;
  kind: string;
  capabilities: ("area" | "bounds" | "cells" | "compare" | "ending" | "fate" | "grids" | "history" | "inspect" | "objects" | "space-time")[];
  rule_source: string | null;
  states: number;
  grid: Grid | null;
  lattice: Lattice;
  format: string;
  generation: Big;
  population: Big;
  bounds: [Big, Big, Big, Big] | null;
  warnings: string[];
  /** if the text that `/api/read` was given is a link */
  link?: LinkOpening;
  /** the beginning of its comments, without scripts */
  comment?: string;
  /** if it has a script that says how to open it */
  playback?: Playback;
  /** if it was a guess which of its cells are alive */
  swapped?: Swapped;
};

/** The answer of `GET /api/link` with a link's query or `s=<id>`, and of `/api/worlds/<id>`. */
export type Link = {
  generation: Big | null;
  /** this and the next two are decimal text */
  x: string | null;
  y: string | null;
  zoom: string | null;
  speed: number | "max" | null;
  play: boolean;
  compare?: Comparison;
  /** this and the next are decimal text */
  w?: string;
  h?: string;
  challenge?: Challenge;
  pattern: Reading | null;
};

/** The answer of `POST /api/qr`: a string of 0s and 1s for each row, with no border. */
export type QrCode = {
  rows: string[];
};

/** The body of `POST /api/qr`. */
export type QrRequest = {
  text: string;
};

/**
 * The answer of `POST /api/read?name=FILE`.
 *
 * The body is a file's bytes, or a multipart form with the file `file` and any number of rule
 * files `rule`.
 */
export type Readings = {
  patterns: Reading[];
};

/** The answer of `POST /api/ghost`: the new pattern, its size and its top left. */
export type Reshaped = {
  text: string;
  generation: Big;
  population: Big;
  width: Big;
  height: Big;
  left: Big;
  top: Big;
  /** how far its top left has moved */
  dx: Big;
  dy: Big;
  picture: GhostPicture;
};

/** A well-known rule to offer. */
export type RulePreset = {
  name: string;
  text: string;
  description: string;
};

/** The answer of `GET /api/rules`. */
export type RuleCatalogue = {
  presets: RulePreset[];
  /** all that are well known */
  names: string[];
  /** the names in the `--rules` folder */
  files: string[];
};

/** The answer of `POST /api/rule` for any other text. Its status is 200 too. */
export type RuleProblem = {
  rule: null;
  problem: string;
};

/** The body of `POST /api/rule`. */
export type RuleRequest = {
  text: string;
  /** the texts of rule files */
  sources?: string[];
};

/** Text on the board. `engine.scripts.Label` explains the fields. */
export type BoardLabel = {
  /** as it stands in the comments */
  command: string;
  text: string;
  /** this and the next are decimal text */
  x: string;
  y: string;
  zoom: number;
  fixed: boolean;
  size: number;
  opacity: number;
  colour: string | null;
  zooms: [number, number];
  times: [Big, Big, Big] | null;
  track: [number, number];
};

/** The answer of `POST /api/script`: what a script shows on the board. */
export type Script = {
  labels: BoardLabel[];
  /** a state and its `#rrggbb` */
  colours: [number, string][];
};

/** The body of `POST /api/script`. */
export type ScriptRequest = {
  /** comments */
  text: string;
};

/** A preset. `GET /api/worlds/<id>` opens it, and `<id>.png[?moving]` is its picture. */
export type WorldPreset = {
  id: string;
  name: string;
  line: string;
};

/** Presets under a heading. */
export type WorldGroup = {
  title: string;
  has_editor: boolean;
  presets: WorldPreset[];
};

/** The answer of `GET /api/worlds`. */
export type Worlds = {
  groups: WorldGroup[];
};

/** The body of `POST /api/rooms`. */
export type RoomRequest = {
  /** the start, as a pattern file that the server wrote */
  text: string;
  generation: Big;
  speed: number | "max";
  playing?: boolean;
  comparison?: Comparison | null;
  credits?: Credits;
};

/** The answer to `POST /api/rooms`. */
export type NewRoom = {
  id: string;
  /** the host's */
  secret: string;
};

/** The body of `POST /api/rooms/find`. */
export type CodeRequest = {
  code: string;
};

/** The answer to `POST /api/rooms/find`. */
export type FoundRoom = {
  id: string;
};

/** A challenge on its start, and the body of `POST /api/challenges/briefing`. */
export type Posed = {
  challenge: Challenge;
  /** a pattern file that Petri wrote */
  start: string;
};

/** The body of `POST /api/challenges/check`. */
export type Attempt = {
  challenge: Challenge;
  /** a pattern file that Petri wrote */
  start: string;
  changes: [Big, Big, number][];
};

/** What the judge says of an attempt. */
export type Result = {
  solved: boolean;
  /** what happens, and for a miss what should have */
  sentences: string[];
  /** how many cells differ from the start */
  changed: number;
  /** a generation by which the run has shown it, if it was run */
  shown_until?: Big | null;
  /** generations until it died or settled, if it did */
  lifespan?: number | null;
};

/** The answer of `POST /api/challenges/briefing`: what the page needs to set a challenge. */
export type Briefing = {
  /** the goal as a sentence */
  task: string;
  /** the start's cells that may be changed */
  givens: [Big, Big, number][];
  hints: string[];
  /** this and the rest are for Petri's own */
  title?: string;
  level?: string;
  next?: string | null;
};

/** One of Petri's own, which `?challenge=<id>` opens. */
export type ChallengeCard = {
  id: string;
  title: string;
  ask: string;
  /** the start's cells */
  alive: [number, number][];
  area: [number, number, number, number];
  /** how many may be changed */
  cells: number;
};

/** Challenges under a heading. */
export type ChallengeLevel = {
  title: string;
  challenges: ChallengeCard[];
};

/** The answer of `GET /api/challenges`. */
export type ChallengeLevels = {
  levels: ChallengeLevel[];
};
