/**
 * @import { Api } from "../client/api.js"
 * @import { Board } from "../client/board.js"
 * @import { Drawing } from "../client/drawing.js"
 * @import { Done } from "../core/protocol.js"
 * @import { Actions } from "../ui/actions.js"
 * @import { Layout } from "../ui/layout.js"
 * @import { Notices } from "../ui/notices.js"
 * @import { ViewOptions } from "../ui/view-menu.js"
 * @import { Hand } from "../view/hand.js"
 * @import { Stage } from "../view/stage.js"
 * @import { Files } from "./files.js"
 * @import { Ghost } from "./ghost.js"
 * @import { Rules } from "./rules.js"
 * @import { Selection } from "./selection.js"
 * @import { Editing } from "./state.js"
 * @import { Toolbox } from "./tools/toolbox.js"
 *
 * @typedef {object} Context what the page offers to features and kinds. It is complete and frozen
 * @property {HTMLElement} root
 * @property {Api} api
 * @property {Board} board
 * @property {Stage} stage
 * @property {Notices} notices
 * @property {Actions} actions
 * @property {Layout} layout
 * @property {ViewOptions} viewOptions
 * @property {Editing} editing
 * @property {Hand} hand
 * @property {Toolbox} tools
 * @property {Selection} selection
 * @property {Ghost} ghost
 * @property {Rules} rules
 * @property {Files} files
 * @property {Saved} saved
 *
 * @typedef {object} Saved what a feature may ask of the saved boards. features/saved explains each
 * @property {string | undefined} openId
 * @property {string | null} idOfTab
 * @property {(drawing: Drawing, shelf: "listed" | "recent" | "tab") => Promise<Done>} openNew
 * @property {(id: string) => Promise<(() => Promise<Done>) | null>} opener
 * @property {() => void} letGo
 * @property {(id: string | null) => Promise<unknown>} resume
 * @property {(drawing: Drawing, name: string, isInSight: boolean) => Promise<string>} keepCopy
 */

/**
 * The parts of the context that a function uses. The type checker keeps it to those.
 * @template {keyof Context} Name
 * @typedef {Pick<Context, Name>} Parts
 */

export {};
