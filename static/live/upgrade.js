// After an upgrade, the server tells a page to load itself again. That waits where it would cost something.

const isTyped = (field) => field.value !== field.defaultValue;
const hasTyping = () => [...document.querySelectorAll("input:not([type]), [type=text], [type=password], textarea")].some(isTyped);

addEventListener("htmx:oobBeforeSwap", (event) => {
  // Loading a page reads its notices, which nobody would see in a hidden tab.
  if (!event.detail.fragment.querySelector("meta") || !(document.hidden || hasTyping())) return;
  event.preventDefault();
  document.addEventListener("visibilitychange", () => document.hidden || hasTyping() || location.reload());
});
