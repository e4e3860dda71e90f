// Tells of a message while the chat is out of view, and keeps what was typed until it is sent.

const BUBBLE_MS = 5000;

const byId = (id) => document.getElementById(id);
const [chat, input, bubble] = ["chat", "chat-text", "bubble"].map(byId);

// Kept across a reload, or the next secret would go to the opponents.
const [toPartner, remembered] = [byId("to-partner"), `to partner ${location.pathname}`];
try {
  toPartner.checked = sessionStorage.getItem(remembered) === "true";
} catch {} // a browser may deny its storage

// A tick is never hidden. With no partner it goes, once no words that were meant for them are left.
function followPartner() {
  const hasPartner = byId("room").matches(".has-partner");
  if (!hasPartner && !input.value) toPartner.checked = false;
  toPartner.parentNode.hidden = !hasPartner && !toPartner.checked;
  try {
    sessionStorage.setItem(remembered, toPartner.checked);
  } catch {}
}

followPartner();
chat.addEventListener("input", followPartner);
addEventListener("live:pushed", followPartner);

let inView = false;
let bubbleTimer;

new IntersectionObserver(
  (entries) => {
    inView = entries[entries.length - 1].intersectionRatio >= 0.5;
    if (!inView) return;
    byId("to-chat")?.classList.remove("unread");
    bubble.hidden = true;
  },
  { threshold: 0.5 },
).observe(chat);

function followCompany() {
  chat.classList.toggle("unused", byId("room").matches(".unused"));
  const page = chat.closest(".match");
  page?.classList.add("has-chat");
  page?.classList.toggle("has-watchers", byId("watchers").childElementCount > 0);
}

followCompany();
addEventListener("live:pushed", followCompany);

const said = () => [...chat.querySelectorAll(".said li")];
const isInside = () => byId("room").matches(".inside");
const known = new Set(said().map(({ id }) => id));
let wasInside = isInside();

// What a spectator finds on being let in is not news.
addEventListener("live:pushed", () => {
  const fresh = said().filter(({ id }) => !known.has(id));
  for (const { id } of fresh) known.add(id);
  if (wasInside || !isInside()) dispatchEvent(new CustomEvent("chat:heard", { detail: fresh }));
  wasInside = isInside();
});

addEventListener("chat:heard", ({ detail }) => {
  const fresh = detail.filter((line) => !line.matches(".own, [data-reaction]"));
  if (!fresh.length || inView) return;
  byId("to-chat")?.classList.add("unread");
  bubble.replaceChildren(fresh.pop().querySelector("p").cloneNode(true));
  bubble.hidden = false;
  clearTimeout(bubbleTimer);
  bubbleTimer = setTimeout(() => (bubble.hidden = true), BUBBLE_MS);
});

// The log grows upwards from the field, and so off the top of a phone's screen.
addEventListener("chat:heard", ({ detail }) => {
  const log = chat.querySelector(".said");
  const hasWritten = detail.some((line) => line.matches(".own:not([data-reaction])"));
  if (hasWritten && log.getBoundingClientRect().top < 0) log.scrollIntoView();
});

let sending = "";
byId("say-text").addEventListener("htmx:beforeSend", () => (sending = input.value));
byId("say-text").addEventListener("chat-sent", () => {
  if (input.value.startsWith(sending)) input.value = input.value.slice(sending.length);
});

let tapped = null;
chat.addEventListener("click", ({ target, detail }) => (tapped = detail ? target.closest("button") : null));

for (const form of ["say-text", "say-phrase", "react", "choose-text"].map(byId)) {
  form.addEventListener("htmx:afterRequest", () => {
    // Or Space would press a tapped button again, where the player means to roll.
    tapped?.blur();
  });
}

// On a phone the chat is below the board, and whoever has tapped a phrase wants to play on.
byId("say-phrase").addEventListener("chat-sent", () => {
  if (document.querySelector(".table.in-play")) scrollTo(0, 0);
});
