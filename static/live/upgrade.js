// A page that has been open since before an upgrade loads itself again, once that costs nothing.

const IDLE_MS = 10000;
// While two releases run side by side, a page might otherwise reload without end.
const MIN_AGE_MS = 60000;
const AMPLE_SECONDS = 3600;
const IN_USE = ".table.my-turn, #queue, dialog[open], [aria-busy], main.page form[method=post]";

let isOutdated = false;
let usedAt = 0;

const use = () => (usedAt = performance.now());
const isTyped = (field) => field.value !== field.defaultValue;

function isSafe() {
  const now = performance.now();
  if (document.hidden) return false; // loading a page reads its notices
  if (now < MIN_AGE_MS || now - usedAt < IDLE_MS || document.querySelector(IN_USE)) return false;
  // The turn might come while the page loads.
  if (document.getElementById("table")?.dataset.allowance < AMPLE_SECONDS) return false;
  const fields = [...document.querySelectorAll("input:not([type]), input[type=text], input[type=search], textarea")];
  return !fields.some(isTyped);
}

for (const type of ["pointerdown", "keydown", "scroll", "htmx:beforeSend"]) addEventListener(type, use, { capture: true });
addEventListener("table:changed", ({ detail: { before, after } }) => after.status !== before.status && use());

addEventListener("live:opened", () => (isOutdated = false));
addEventListener("live:heard", ({ detail }) => (isOutdated ||= detail === "<!-- outdated -->"));
// Just after a message, so the site is within reach. One comes with every heartbeat.
addEventListener("live:pushed", () => {
  if (!isOutdated || !isSafe()) return;
  isOutdated = false;
  location.reload();
});
