import { part } from "./dom.js";

const COOKIE = "petri-lang"; // webapp/languages.py reads it
const KEEP_SECONDS = 365 * 24 * 3600;

/**
 * Remembers the language that is picked, and loads the page again in it.
 * @param {HTMLElement} root
 */
export function mountLanguageSwitch(root) {
  for (const radio of part(root, "languages").querySelectorAll("input")) {
    radio.addEventListener("change", () => {
      const scope = `path=${root.dataset.root}; max-age=${KEEP_SECONDS}; samesite=lax`;
      // biome-ignore lint/suspicious/noDocumentCookie: cookieStore needs HTTPS, which a LAN lacks
      document.cookie = `${COOKIE}=${radio.value}; ${scope}`;
      // The address outranks the cookie, and stands in for it where cookies are refused.
      const address = new URL(location.href);
      if (address.searchParams.has("lang") || !document.cookie.includes(COOKIE)) {
        address.searchParams.set("lang", radio.value);
        history.replaceState(null, "", address);
      }
      location.reload();
    });
  }
}
