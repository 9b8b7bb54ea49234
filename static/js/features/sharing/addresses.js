import { paragraph, tr } from "../../core/sentences.js";
import { element } from "../../ui/dom.js";

/** Whether a link's board is in the server's database. @param {string} path as `share` gives it */
function isStored(path) {
  return path.startsWith("s/");
}

/** HTML that puts a board in another page. @param {string} site @param {string} path */
export function embedCode(site, path) {
  const query = isStored(path) ? `?s=${path.slice(2)}` : path;
  const src = `${site}embed${query}`;
  return element("iframe", { src, width: "640", height: "420", title: "Petri" }).outerHTML;
}

/**
 * Says who can open a link.
 * @param {string} site
 * @param {string} path
 * @param {boolean} onLan
 */
export function describeReach(site, path, onLan) {
  const otherwise = isStored(path)
    ? tr("The board is too large to fit in a link, so it is stored in this Petri.")
    : tr("The whole board is in the link, so it also opens when pasted into any other Petri.");
  if (onLan)
    return paragraph(tr("Anyone on your network can open it while this Petri runs."), otherwise);
  if (!/^(localhost|127\.[\d.]+|\[::1\])$/.test(new URL(site).hostname)) {
    return paragraph(tr("Anyone who can reach this site can open it."), otherwise);
  }
  const advice = tr("Run “petri --lan” to let in others on your network.");
  return [paragraph(tr("This address opens only on your computer."), otherwise), advice].join("\n");
}
