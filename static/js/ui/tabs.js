/** @param {HTMLElement} tab @param {HTMLElement} pane @param {boolean} isChosen */
export function selectTab(tab, pane, isChosen) {
  tab.setAttribute("aria-selected", String(isChosen));
  tab.tabIndex = isChosen ? 0 : -1;
  pane.hidden = !isChosen;
}

/** Has the left and right arrows press the next tab that shows. @param {HTMLElement[]} tabs */
export function listenToTabKeys(tabs) {
  for (const tab of tabs) {
    tab.addEventListener("keydown", (event) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (!step) return;
      event.preventDefault();
      const shown = tabs.filter(({ hidden }) => !hidden);
      const next = shown[(shown.indexOf(tab) + step + shown.length) % shown.length];
      next.click();
      next.focus();
    });
  }
}
