// What outlives a reload of this tab. Storage throws where cookies are blocked; a reload then
// starts afresh, and no more.

/** @typedef {"token" | "mode"} Key */

/** @param {Key} key */
export function recall(key) {
  try {
    return sessionStorage.getItem(`korokoro-${key}`) ?? "";
  } catch {
    return "";
  }
}

/** @param {Key} key @param {string} value */
export function remember(key, value) {
  try {
    sessionStorage.setItem(`korokoro-${key}`, value);
  } catch {
    // Nothing depends on it.
  }
}
