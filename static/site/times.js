// Shows times in the viewer's own zone, and counts down the time left to answer a call.

const DAY = { day: "numeric", month: "short", year: "numeric" };
const WEEKDAY = { ...DAY, weekday: "short" };
const TIME = { hour: "numeric", minute: "2-digit", timeZoneName: "short" };
const STYLES = { day: DAY, time: TIME, "": { ...WEEKDAY, ...TIME } };
const SECONDS = { year: 31557600, month: 2629800, day: 86400, hour: 3600, minute: 60 };

// The page's language as it is written where the viewer lives, with the digits that the site uses.
const lang = document.documentElement.lang.split("-")[0];
const regional = navigator.languages.find((one) => /^[a-z]+-[A-Z]{2}$/.test(one) && one.startsWith(`${lang}-`));
const locale = `${regional ?? lang}-u-nu-latn`;

// Urdu writes "9:32 AM GMT+5" in Latin letters, whose order must be kept.
function written(date, style) {
  if (document.dir !== "rtl" || !style.weekday) return date.toLocaleString(locale, style);
  return `${date.toLocaleDateString(locale, WEEKDAY)} \u2068${date.toLocaleTimeString(locale, TIME).replace(/ /g, "\u00a0")}\u2069`;
}

function ago(date) {
  const seconds = (Date.now() - date) / 1000;
  const unit = Object.keys(SECONDS).find((one) => seconds >= SECONDS[one]);
  const words = new Intl.RelativeTimeFormat(locale, { numeric: unit ? "always" : "auto" });
  return unit ? words.format(-Math.floor(seconds / SECONDS[unit]), unit) : words.format(0, "second");
}

// For the server to know what day it is here: see accounts/zones.py.
const cookie = `zone=${Intl.DateTimeFormat().resolvedOptions().timeZone}`;
const isKept = () => document.cookie.split("; ").includes(cookie);
const wasSent = isKept();
document.cookie = `${cookie}; path=/; max-age=${365 * 24 * 60 * 60}; samesite=lax`;
if (!wasSent && isKept() && document.querySelector("[data-by-day]")) location.reload();

function draw() {
  for (const time of document.querySelectorAll("time[data-local]")) {
    const [date, style] = [new Date(time.dateTime), STYLES[time.dataset.local]];
    time.textContent = style ? written(date, style) : ago(date);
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
addEventListener("live:pushed", draw);
