import { tr } from "../../core/sentences.js";
import { PRIORITY } from "../../ui/actions.js";
import { element, find, part } from "../../ui/dom.js";
import { inCssPixels } from "../../view/stage.js";
import { mountEnding } from "./ending.js";
import { mountEnvelope } from "./envelope.js";
import { Findings } from "./findings.js";
import { inspectTool } from "./inspect-tool.js";
import { createInspector } from "./inspector.js";
import { paintFindings } from "./overlay.js";
import { patternTab } from "./tab.js";

/**
 * @import { Parts } from "../../editor/context.js"
 * @import { Contribution } from "../feature.js"
 * @import { RowParts } from "./row-actions.js"
 */

/**
 * The Pattern tab, the Inspect tool, and what is said and drawn of the findings on the board.
 * @param {RowParts & Parts<"root" | "viewOptions" | "editing" | "rules">} parts
 * @returns {Contribution}
 */
export function explainFeature(parts) {
  const { viewOptions } = parts;
  const findings = new Findings(parts);
  const { store } = findings;
  const inspectorHome = element("div", { class: "why-home", "data-needs": "inspect" });
  mountEnding(parts);
  mountEnvelope(parts);
  showFindings(parts, findings, inspectorHome);
  /** @param {string} option */
  const toggle = (option) => () => viewOptions.set({ [option]: !viewOptions.state[option] });
  return {
    tabs: [
      {
        id: "pattern",
        label: tr("Pattern"),
        build: () => patternTab(parts, findings, inspectorHome),
      },
    ],
    tools: [inspectTool(findings)],
    actions: [
      {
        id: "names",
        group: "view",
        label: tr("Names"),
        keys: ["n"],
        needs: "objects",
        run: toggle("names"),
      },
      {
        id: "marks",
        group: "view",
        label: tr("Births and deaths"),
        keys: ["m"],
        needs: "cells",
        run: toggle("marks"),
      },
      {
        id: "unpin",
        label: tr("Free the inspector, and highlight nothing"),
        keys: ["Escape"],
        priority: PRIORITY.highlight,
        enabled: () => Boolean(store.state.pinned || store.state.highlight),
        run: () => store.set({ pinned: null, highlight: null }),
      },
    ],
  };
}

/**
 * Puts what has been found on and over the board, so that it shows without the Pattern tab too.
 * @param {Parts<"root" | "board" | "stage" | "layout" | "viewOptions" | "editing">} parts
 * @param {Findings} findings
 * @param {HTMLElement} inspectorHome its place in the tab
 */
function showFindings(parts, findings, inspectorHome) {
  const { root, stage, layout, viewOptions } = parts;
  const headline = part(root, "headline");
  const inspector = createInspector(parts);
  inspector.dataset.answer = "";
  const tabShows = () => layout.state.panelOpen && layout.state.tab === "pattern";

  function showHeadline() {
    const search = findings.store.state.fate;
    const isLooking = search?.status === "looking";
    // It stays through a search rather than blink, but an empty board's search does not summon it.
    const isWorthIt = search?.verdict || (isLooking && (search.searched || !headline.hidden));
    headline.hidden = tabShows() || !isWorthIt;
    headline.classList.toggle("muted", isLooking);
    find(headline, "span", HTMLElement).textContent =
      search?.verdict?.headline ?? tr("Working out its fate…");
  }

  headline.addEventListener("click", () => layout.set({ tab: "pattern", panelOpen: true }));
  findings.store.watch(["fate"], showHeadline);
  layout.watch(["tab", "panelOpen"], () => {
    showHeadline();
    (tabShows() ? inspectorHome : part(root, "asides")).append(inspector);
  });

  stage.addOverlay(inCssPixels(stage.camera, (context) => paintFindings(context, parts, findings)));
  findings.store.watch(["envelope", "highlight", "showsPeriods"], () => stage.redraw());
  findings.store.listen(() => {
    const { highlight, showsPeriods } = findings.store.state;
    if (viewOptions.state.names || highlight || showsPeriods) stage.redraw();
  });
}
