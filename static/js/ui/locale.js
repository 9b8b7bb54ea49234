import { LANGUAGE } from "../core/sentences.js";

/** For dates and times: the page's language, with the reader's region if the browser names one. */
export const LOCALE =
  navigator.languages.find((code) => code.startsWith(`${LANGUAGE}-`)) ?? LANGUAGE;
