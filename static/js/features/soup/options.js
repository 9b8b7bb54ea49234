import { find, part } from "../../ui/dom.js";
import { mountSeed } from "./seed.js";

/** @import { Parts } from "../../editor/context.js" */

/**
 * The size and density that Random uses. The rest of its menu is built when that first opens.
 * @param {Parts<"root" | "api" | "board" | "stage" | "notices" | "editing">} parts
 */
export function mountSoupOptions(parts) {
  const { root, board, editing, stage } = parts;
  const menu = part(root, "soup-menu");
  const size = find(menu, "select", HTMLSelectElement);
  const density = find(menu, "input", HTMLInputElement);

  menu.addEventListener("beforetoggle", () => {
    const { right, bottom } = part(root, "soup-opener").getBoundingClientRect();
    menu.style.top = `${bottom}px`;
    menu.style.right = `${root.clientWidth - right}px`;
  });
  menu.addEventListener("beforetoggle", () => mountSeed(parts, menu), { once: true });
  menu.addEventListener("input", () => {
    const chosen = { side: Number(size.value) || null, density: density.valueAsNumber / 100 };
    editing.set({ soup: { ...editing.state.soup, ...chosen } });
  });
  board.store.watch(["about"], () => {
    for (const option of size.options) {
      option.text = stage.kind.describeSoup(Number(option.value) || null);
    }
  });
  editing.watch(["soup"], ({ soup }) => {
    size.value = String(soup.side ?? "");
    density.valueAsNumber = Math.round(soup.density * 100);
    part(menu, "density").textContent = `${density.value}%`;
  });
}
