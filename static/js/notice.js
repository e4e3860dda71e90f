// A notice from the server goes away by itself.

const NOTICE_MS = 6000;

addEventListener("htmx:wsOpen", () => document.getElementById("notice").replaceChildren());

addEventListener("htmx:wsAfterMessage", () => {
  const notice = document.getElementById("notice");
  if (notice.textContent) setTimeout(() => notice.replaceChildren(), NOTICE_MS);
});
