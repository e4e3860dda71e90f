// Puts on the page what the server sends.

addEventListener("live:heard", ({ detail: html }) => {
  dispatchEvent(new Event("live:pushing"));
  // Each region names its own place, by `hx-swap-oob`, so the target is left alone.
  if (!html.startsWith("<!--")) htmx.swap("#post", html, { swapStyle: "none" });
  dispatchEvent(new Event("live:pushed"));
});
