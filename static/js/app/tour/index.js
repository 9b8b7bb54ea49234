// The tour at /learn. Its chapters are in templates/learn.

import { Api } from "../../client/api.js";
import { showChallenges } from "../../ui/challenge-list.js";
import { find, part } from "../../ui/dom.js";
import { mountLanguageSwitch } from "../../ui/language-switch.js";
import { animated } from "../../ui/thumbnail.js";
import { mountCases } from "./cases.js";
import { mountCounter } from "./counter.js";
import { Figure } from "./figure.js";

const root = document.body;
const api = new Api(root.dataset.root ?? "/");

mountLanguageSwitch(root);
for (const element of root.querySelectorAll("figure")) {
  if (element.matches(".cases")) mountCases(element);
  if (!element.matches(".board")) continue;
  const figure = new Figure(element, api);
  if (element.matches(".counter + *"))
    mountCounter(find(root, ".counter", HTMLFormElement), api, figure);
}
for (const card of root.querySelectorAll("a:has(.thumbnail)")) {
  animated(/** @type {HTMLElement} */ (card));
}
// Also on coming back from a board, where one more may have been solved.
addEventListener("pageshow", () => showChallenges(part(root, "challenge-list"), api));
