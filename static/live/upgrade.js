// After an upgrade, the server tells a page to load itself again. That waits where it would cost something.

const isTyped = (field) => field.value !== field.defaultValue;
const hasTyping = () => [...document.querySelectorAll("input:not([type]), [type=text], [type=password], textarea")].some(isTyped);
// Loading a page reads its notices, which nobody would see in a hidden tab.
const reload = () => document.hidden || hasTyping() || location.reload();

addEventListener("htmx:oobBeforeSwap", (event) => {
  if (!event.detail.fragment.querySelector("meta")) return;
  event.preventDefault();
  document.addEventListener("visibilitychange", reload);
  reload();
});
