// A form that got no answer may have been acted on. Until the server says which, a second try goes
// exactly as the first did, which is how it is known for a repeat.

import { isCutOff, say } from "./notices.js";
import { RETRY, ask, chosen } from "./requests.js";

const unanswered = new WeakMap();

// `done` is called if the form turns out to have been acted on.
export function remember(form, data, status, done) {
  if (!isCutOff(status)) return status === 429 || unanswered.delete(form);
  unanswered.set(form, data);
  const path = new URL(form.getAttribute("action"), location.href).pathname;
  findOut(form, data, `${document.body.dataset.arrived}?${new URLSearchParams({ path })}`, done);
}

async function findOut(form, data, url, done) {
  const [status, answer] = await ask(url, new URLSearchParams(data));
  if (unanswered.get(form) !== data) return;
  if (isCutOff(status)) {
    setTimeout(() => findOut(form, data, url, done), RETRY);
  } else if (answer === "yes") {
    unanswered.delete(form);
    say("That did reach the table.", "");
    done();
  } else if (answer === "no") {
    // It could still be on its way, so its token is kept.
    say("That did not reach the table. Send it again.");
  }
}

document.addEventListener("htmx:configRequest", ({ detail }) => {
  const first = unanswered.get(detail.elt);
  if (!first || JSON.stringify(chosen(first)) !== JSON.stringify(chosen(detail.formData))) return;
  if (first.has("token")) detail.formData.set("token", first.get("token"));
  if (first.has("seen")) detail.formData.set("seen", first.get("seen"));
});
