// Dates and times in the reader's own time zone. The server writes them in UTC, and says so.

const day = { day: "numeric", month: "short", year: "numeric" };
const formats = {
  day: new Intl.DateTimeFormat("en-GB", day),
  moment: new Intl.DateTimeFormat("en-GB", { ...day, hour: "2-digit", minute: "2-digit" }),
};

function localise() {
  for (const time of document.querySelectorAll("time[data-local]")) {
    time.textContent = formats[time.dataset.local].format(new Date(time.dateTime));
  }
}

localise();
document.addEventListener("htmx:afterSwap", localise);
