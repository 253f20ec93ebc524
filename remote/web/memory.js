// What outlives a reload, and the tab itself. Storage throws where cookies are blocked or it is full.

/** @typedef {"token" | "standToken" | "mode" | "homeMode" | "postcard"} Key */

/** @param {Key} key @returns {string} */
export function recall(key) {
  try {
    return history.state?.[key] ?? localStorage.getItem(`korokoro-${key}`) ?? "";
  } catch {
    return "";
  }
}

/** For every tab of this browser. @param {Key} key @param {string} value */
export function remember(key, value) {
  try {
    localStorage.setItem(`korokoro-${key}`, value);
  } catch {
    // This still outlives a reload, and going back from the certificate warning.
    history.replaceState({ ...history.state, [key]: value }, "");
  }
}
