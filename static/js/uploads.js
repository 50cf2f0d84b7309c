// Sends a picture as soon as it is chosen, and shows how far it has got. See templates/pictures/macros.html.

import { make } from "./dom.js";
import { isCutOff, say, sayWhyNot } from "./notices.js";

const PICTURE_MEGABYTES = 25;

// It floats outside the live part of the page, which may be drawn again meanwhile.
function showProgress(xhr) {
  const words = make("span", { textContent: "Sending the picture…", role: "status" });
  const bar = make("progress", { max: 1, value: 0, ariaLabel: "Sent so far" });
  const toast = make("div", { className: "toast uploading" });
  toast.append(words, bar, make("button", { textContent: "Cancel", onclick: () => xhr.abort() }));
  document.querySelector(".toasts").append(toast);
  xhr.upload.onprogress = ({ loaded, total }) => (bar.value = loaded / total);
  xhr.upload.onload = () => {
    bar.removeAttribute("value");
    words.textContent = "Getting it ready…";
  };
  xhr.addEventListener("loadend", () => toast.remove());
}

function fillIn(field, key) {
  if (field.matches("textarea")) {
    const at = field.dataset.touched ? field.selectionEnd : field.value.length;
    field.setRangeText(`${at ? "\n\n" : ""}![](${key})\n`, at, at, "end");
  } else field.value = key;
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

function finish(xhr, form, into) {
  const onward = xhr.getResponseHeader("HX-Redirect");
  if (onward) location.assign(onward);
  else if (xhr.status === 200) fillIn(form.elements[into], xhr.responseText);
  else if ([422, 429].includes(xhr.status)) say(xhr.responseText);
  else if (xhr.status === 413) say("That file is more than this server takes. Save a smaller copy.");
  else if (isCutOff(xhr.status)) say("The picture did not reach the table. Choose it again.");
  else sayWhyNot(xhr.status);
}

function send(file, form, into) {
  const data = new FormData();
  for (const name of ["csrfmiddlewaretoken", "token"]) data.set(name, form.elements[name].value);
  data.set("upload", file);
  const xhr = new XMLHttpRequest();
  // Saving meanwhile would leave the picture behind.
  const wait = (event) => {
    event.preventDefault();
    event.stopPropagation();
    say("Wait for the picture, or cancel it.");
  };
  form.addEventListener("submit", wait, true);
  xhr.onloadend = () => form.removeEventListener("submit", wait, true);
  xhr.onload = xhr.onerror = () => finish(xhr, form, into);
  showProgress(xhr);
  xhr.open("POST", form.dataset.upload ?? form.getAttribute("action"));
  xhr.setRequestHeader("HX-Request", "true");
  xhr.send(data);
}

// Before anything else hears of it, since a form that redraws itself would send the file too.
addEventListener("input", ({ target }) => {
  const [file] = target.matches("[type=file][data-into]") ? target.files : [];
  if (!file) return;
  target.value = "";
  const most = target.dataset.megabytes ?? PICTURE_MEGABYTES;
  if (file.size > most * 2 ** 20) say(`That file is over the limit of ${most} MB. Save a smaller copy.`);
  else send(file, target.form, target.dataset.into);
}, true);

addEventListener("focusin", ({ target }) => target.matches?.("textarea") && (target.dataset.touched = "yes"));
