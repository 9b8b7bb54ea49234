// Who one is in a room is a secret that the browser keeps. The host's is made by the server.

/** @typedef {Pick<Storage, "getItem" | "setItem">} SecretStorage either method may throw */

const KEY = "petri.rooms";
const MOST_GUEST_SECRETS = 50;

/** @typedef {{id: string, secret: string, isHost: boolean}} Kept */

export function newToken() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** The secret that is kept for a room, or else a new guest's. @param {SecretStorage} storage @param {string} id */
export function secretFor(storage, id) {
  const known = read(storage).find((kept) => kept.id === id);
  if (known) return known.secret;
  const secret = newToken();
  keepSecret(storage, { id, secret, isHost: false });
  return secret;
}

/** Without storage, a secret lasts as long as the page. @param {SecretStorage} storage @param {Kept} kept */
export function keepSecret(storage, kept) {
  const all = [...read(storage), kept];
  const dropped = all.filter(({ isHost }) => !isHost).slice(0, -MOST_GUEST_SECRETS);
  try {
    storage.setItem(KEY, JSON.stringify(all.filter((each) => !dropped.includes(each))));
  } catch {}
}

/** @param {SecretStorage} storage @returns {Kept[]} */
function read(storage) {
  try {
    return [...JSON.parse(storage.getItem(KEY) ?? "[]")].filter(Boolean);
  } catch {
    return [];
  }
}
