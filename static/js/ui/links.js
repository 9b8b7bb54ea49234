import { element } from "./dom.js";

/** Only the web's addresses: never `javascript:` or `data:`. The wiki's often lack a scheme. */
const ADDRESS = /\b((?:https?:\/\/|www\.|conwaylife\.com\/)[^\s<>"“”\u3000-\u303f\uff00-\uff65]+)/i;

/** A user's text, with its addresses as links that tell the other site nothing. @param {string} text */
export function withLinks(text) {
  return text.split(ADDRESS).flatMap((part, index) => {
    if (index % 2 === 0) return [part];
    const address = withoutPunctuation(part);
    const href = /^https?:/i.test(address) ? address : `https://${address}`;
    // A name before an @ can make one site's address look like another's.
    if (/^https?:\/\/[^/]*@/i.test(href)) return [part];
    const attributes = { href, target: "_blank", rel: "noopener noreferrer nofollow ugc" };
    return [element("a", attributes, address), part.slice(address.length)];
  });
}

/** A closing bracket is the address's own only if it has the opening one. @param {string} text */
function withoutPunctuation(text) {
  const endings = `.,;:!?'${text.includes("(") ? "" : ")"}${text.includes("[") ? "" : "]"}`;
  let end = text.length;
  while (endings.includes(text[end - 1])) end -= 1;
  return text.slice(0, end);
}
