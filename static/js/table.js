// The controls of a match page. The server decides everything: this only passes on clicks.

const NOTICE_MS = 6000;

const byId = (id) => document.getElementById(id);
const live = byId("live");
let { user, status } = byId("table").dataset;

// Unlike the rest of `crypto`, this works on a plain-HTTP address.
function randomSeed() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

live.addEventListener("htmx:wsConfigSend", ({ detail }) => {
  const { action, seq, pawn } = detail.parameters;
  // The server keeps a player's first seed. Each is new, so it cannot have seen that one early.
  const seed = action === "roll" ? randomSeed() : undefined;
  detail.messageBody = JSON.stringify({ action, seq, pawn, seed });
  // Of the clicks made while offline, only the last is still meant.
  detail.socketWrapper.queue.length = 0;
  byId("resign").close();
});

live.addEventListener("htmx:wsAfterMessage", () => {
  const table = byId("table");
  // A login or logout in another tab has outdated the header and the CSRF token.
  if (table.dataset.user !== user) location.reload();
  if (table.dataset.status !== status) {
    // The start and the end must not happen out of sight.
    status = table.dataset.status;
    byId("rules").open = false;
    scrollTo(0, 0);
  }
  if (!byId("ask-resign")) byId("resign").close();
  const notice = byId("notice");
  if (notice.textContent) setTimeout(() => notice.replaceChildren(), NOTICE_MS);
});

// A push must not shut what the viewer has opened.
Idiomorph.defaults.callbacks.beforeAttributeUpdated = (name) => name !== "open";

live.addEventListener("click", ({ target }) => {
  const pawn = target.closest(".movable");
  if (pawn) byId(`move-${pawn.dataset.pawn}`)?.click();
  if (target.id === "ask-resign") byId("resign").showModal();
  if (target.id === "copy") {
    getSelection().selectAllChildren(byId("invitation-link"));
    // `navigator.clipboard` is missing on a plain-HTTP address.
    if (document.execCommand("copy")) target.textContent = target.dataset.done;
  }
});
