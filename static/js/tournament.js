// Takes a player who is waiting for their match to it. One who has come back from it stays.

let waiting = Boolean(document.getElementById("called"));

// A push must not shut what the viewer has opened.
Idiomorph.defaults.callbacks.beforeAttributeUpdated = (name) => name !== "open";

addEventListener("htmx:wsAfterMessage", () => {
  const table = document.getElementById("to-table");
  if (table && waiting) location.assign(table.href);
  waiting = Boolean(document.getElementById("called"));
});
