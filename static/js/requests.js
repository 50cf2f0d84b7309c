// Requests that htmx does not make.

export const RETRY = 2000;

// Gives the status and the text. No answer in time is a status of 0.
export function ask(url, body, headers = {}) {
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), htmx.config.timeout);
  const method = body === undefined ? "GET" : "POST";
  return fetch(url, { method, body, headers: { ...headers, "HX-Request": "true" }, signal: patience.signal })
    .then(async (response) => [response.status, await response.text()])
    .catch(() => [0, ""])
    .finally(() => clearTimeout(timer));
}

// A page's forms share a token. One that may say the same twice on purpose needs its own each time.
export function renewToken(data) {
  if (data.has("token")) data.set("token", crypto.getRandomValues(new Uint32Array(4)).join("-"));
}

// What a person put into a form.
export const chosen = (data) => [...data].filter(([name]) => !["csrfmiddlewaretoken", "token", "seen"].includes(name));
