// In an arena, a result leads to the standings by itself, and they lead to the next table.

const RESULT_MS = 5000;

addEventListener("table:changed", ({ detail: { before, after } }) => {
  if (before.status !== "playing" || after.status === "playing") return;
  setTimeout(() => {
    const isTyping = document.getElementById("chat-text")?.value;
    if (!isTyping) location.assign(document.querySelector(".to-tournament").href);
  }, RESULT_MS);
});
