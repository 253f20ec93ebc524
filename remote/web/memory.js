// What outlives a reload of this tab, and at a stand the tab itself. Storage throws where cookies
// are blocked or it is full.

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
    // A reload then starts afresh, and no more.
  }
}

/** @param {Key} key @returns {string} */
export function recallKept(key) {
  try {
    return history.state?.[key] ?? localStorage.getItem(`korokoro-${key}`) ?? "";
  } catch {
    return "";
  }
}

/** For every tab of this browser. @param {Key} key @param {string} value */
export function keep(key, value) {
  try {
    localStorage.setItem(`korokoro-${key}`, value);
  } catch {
    // This still outlives a reload, and going back from the certificate warning.
    history.replaceState({ ...history.state, [key]: value }, "");
  }
}
