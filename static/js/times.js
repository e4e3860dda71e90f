// Shows times in the viewer's own zone, and counts down the time left to answer a call.

const STYLE = { weekday: "short", day: "numeric", month: "short", year: "numeric", hour: "numeric", minute: "2-digit", timeZoneName: "short" };

function draw() {
  for (const time of document.querySelectorAll("time[data-local]")) {
    time.textContent = new Date(time.dateTime).toLocaleString([], STYLE);
    delete time.dataset.local;
  }
  for (const timer of document.querySelectorAll("[data-seconds]")) {
    timer.dataset.ends ??= Date.now() + 1000 * timer.dataset.seconds;
    const left = Math.max(0, Math.round((timer.dataset.ends - Date.now()) / 1000));
    timer.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  }
}

draw();
setInterval(draw, 500);
addEventListener("htmx:wsAfterMessage", draw);
