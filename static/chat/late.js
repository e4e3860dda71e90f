// Starts a chat that has come after its page, since htmx may run no script.

addEventListener("htmx:afterSettle", () => {
  const script = document.getElementById("chat-script");
  if (script) import(script.dataset.src);
  script?.remove();
});
