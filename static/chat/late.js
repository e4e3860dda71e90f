// Fetches a chat for one who was alone with bots, once company has come.

addEventListener("live:pushed", () => {
  if (document.querySelector("#alone #room > *")) htmx.trigger("#alone", "company");
});

// htmx may run no script.
addEventListener("htmx:afterSettle", () => {
  const script = document.getElementById("chat-script");
  if (script) import(script.dataset.src);
  script?.remove();
});
