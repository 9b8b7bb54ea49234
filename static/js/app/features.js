import { tr } from "../core/sentences.js";
import { challengesFeature } from "../features/challenges/index.js";
import { compareFeature } from "../features/compare/index.js";
import { designArrival } from "../features/designer/arrival.js";
import { explainFeature } from "../features/explain/index.js";
import { filesFeature } from "../features/files/index.js";
import { foresightFeature } from "../features/foresight/index.js";
import { modelsFeature } from "../features/models/index.js";
import { goToFeature } from "../features/navigation/go-to.js";
import { navigationFeature } from "../features/navigation/index.js";
import { phoneFeature } from "../features/phone/index.js";
import { presentFeature } from "../features/present/index.js";
import { rulerFeature } from "../features/ruler/index.js";
import { rulesFeature } from "../features/rules/index.js";
import { scriptFeature } from "../features/script/index.js";
import { soupFeature } from "../features/soup/index.js";
import { spaceTimeFeature } from "../features/space-time/index.js";
import { statusFeature } from "../features/status/index.js";
import { timeFeature } from "../features/time/index.js";

/**
 * @import { Feature } from "../features/feature.js"
 * @import { LazyFeature } from "./first-use.js"
 */

/**
 * Every feature of the full page. Tabs, tools and the help's rows follow this order. One with
 * `load` is fetched on first use; a plain function is for what must watch the board from the start.
 * @type {(Feature | LazyFeature)[]}
 */
export const FEATURES = [
  timeFeature,
  navigationFeature,
  goToFeature,
  {
    load: () => import("../features/library/index.js"),
    tabs: [{ id: "library", label: tr("Library"), tall: true }],
  },
  explainFeature,
  foresightFeature,
  rulesFeature,
  { load: () => import("../features/rules/tab.js"), tabs: [{ id: "rule", label: tr("Rule") }] },
  {
    load: () => import("../features/worlds/index.js"),
    tabs: [{ id: "worlds", label: tr("Worlds"), tall: true }],
  },
  designArrival,
  { load: () => import("../features/designer/index.js"), slots: ["rule-model"] },
  { load: () => import("../features/discover/index.js"), slots: ["rule-model"] },
  modelsFeature,
  { load: () => import("../features/models/controls.js"), slots: ["rule-model", "worlds-model"] },
  { load: () => import("../features/table/index.js"), slots: ["rule-table", "worlds-editors"] },
  spaceTimeFeature,
  compareFeature,
  soupFeature,
  filesFeature,
  scriptFeature,
  rulerFeature,
  {
    load: () => import("../features/sharing/index.js"),
    actions: [
      { id: "export", label: tr("Export") },
      { id: "share", label: tr("Share") },
    ],
  },
  challengesFeature,
  {
    load: () => import("../features/challenges/share-pane.js"),
    actions: [{ id: "share-challenge", label: tr("Challenge") }],
  },
  {
    load: () => import("../features/live/index.js"),
    actions: [
      {
        id: "go-live",
        label: tr("Go live"),
        hint: () => tr("Let others watch and draw on this board with you"),
      },
      { id: "join-room", label: tr("Join a room"), hint: () => tr("Join a live room by its code") },
      { id: "enter-room", label: tr("Enter the room at this address") },
      { id: "send-to-room", label: tr("Send to the room") },
      { id: "share-live", label: tr("Live") },
    ],
  },
  statusFeature,
  presentFeature,
  phoneFeature,
];
