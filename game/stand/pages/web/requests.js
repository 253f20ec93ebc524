// Asking the game. It may be restarting or out of range, so every request has a time limit.

const TIME_LIMIT_MS = 15000;

/** The game answered, and said no. */
export class Refusal extends Error {
  /** @param {number} status @param {string} reason */
  constructor(status, reason) {
    super(reason);
    this.status = status;
  }
}

/** @param {string} url @param {RequestInit} options */
async function request(url, options) {
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), TIME_LIMIT_MS);
  try {
    const response = await fetch(url, { ...options, signal: abort.signal });
    const text = await response.text();
    if (!response.ok) throw new Refusal(response.status, text.trim());
    return text ? JSON.parse(text) : undefined;
  } finally {
    clearTimeout(timer);
  }
}

/** @param {string} path @param {Record<string, string | number>} [query] */
export function get(path, query = {}) {
  const search = String(new URLSearchParams(Object.entries(query).map(([key, value]) => [key, `${value}`])));
  return request(search ? `${path}?${search}` : path, {});
}

/** @param {string} path @param {object} [body] */
export function post(path, body = {}) {
  const headers = { "Content-Type": "application/json" };
  return request(path, { method: "POST", headers, body: JSON.stringify(body) });
}

/**
 * Runs `work` now and then every so often while the page is in view, never two at once.
 * @param {() => Promise<void>} work It must not throw.
 * @param {number} everyMs
 * @returns {() => Promise<void>} Runs it again as soon as can be.
 */
export function keepDoing(work, everyMs) {
  let latest = Promise.resolve();
  let timer = 0;
  const again = () => {
    latest = latest.then(work).then(() => {
      clearTimeout(timer);
      timer = setTimeout(() => document.hidden || again(), everyMs);
    });
    return latest;
  };
  document.addEventListener("visibilitychange", () => document.hidden || again());
  again();
  return again;
}
