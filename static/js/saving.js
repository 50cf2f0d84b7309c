// A form that saves itself keeps trying until it is saved, even if its reader moves on or reloads.

import { isCutOff, say } from "./notices.js";
import { RETRY, ask, chosen, renewToken } from "./requests.js";

// By form: its address, and what it last sent. A TV, whose page has no forms, may have no storage.
const unsaved = new Map(document.forms.length ? JSON.parse(sessionStorage.getItem("unsaved")) : []);
const forms = new Map();
let timer;

export const savesItself = (form) => form.matches("form[data-saves][method=post]");
const isWorthRetrying = (status) => isCutOff(status) || status === 429 || status === 507;

function note(key, save) {
  if (save) unsaved.set(key, save);
  else unsaved.delete(key);
  sessionStorage.setItem("unsaved", JSON.stringify([...unsaved]));
}

function retryIn(milliseconds) {
  clearTimeout(timer);
  timer = setTimeout(retry, milliseconds);
}

async function retry() {
  for (const [key, save] of [...unsaved]) {
    const form = forms.get(key);
    if (form?.isConnected) form.requestSubmit();
    else if (unsaved.get(key) === save) await sendWithoutForm(key, save);
  }
}

async function sendWithoutForm(key, save) {
  const [status] = await ask(save.url, new URLSearchParams(save.body));
  if (isWorthRetrying(status)) return retryIn(RETRY);
  if (unsaved.get(key) === save) note(key, null);
  if (status === 200) document.dispatchEvent(new Event("saved"));
  else say("Something that you typed while offline could not be saved.");
}

document.addEventListener("htmx:configRequest", ({ detail }) => savesItself(detail.elt) && renewToken(detail.formData));

document.addEventListener("htmx:beforeSend", ({ detail: { elt: form, xhr, requestConfig } }) => {
  if (!savesItself(form)) return;
  const url = new URL(form.getAttribute("action"), location.href);
  const purpose = chosen([...form.querySelectorAll("[type=hidden]")].map(({ name, value }) => [name, value]));
  const key = `${url.pathname} ${purpose}`;
  const save = { url: url.href, body: String(new URLSearchParams(requestConfig.formData)) };
  forms.set(key, form);
  note(key, save);
  xhr.addEventListener("loadend", () => {
    if (isWorthRetrying(xhr.status)) retryIn(1000 * Number(xhr.getResponseHeader("Retry-After")) || RETRY);
    else if (unsaved.get(key) === save) note(key, null);
  });
});

retryIn(0);
