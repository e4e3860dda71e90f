// Shows what floats over the board in its time, and rings once for what needs an answer.

const TICK_MS = 500;

const rung = new Set();
let card;

function show() {
  const now = serverNow();
  const idleSince = document.querySelector(".table:not(.my-turn) #turn")?.dataset.idle;
  for (const button of document.querySelectorAll("[data-after]")) button.hidden = !(now - idleSince >= Number(button.dataset.after));
  for (const news of document.querySelectorAll("#happening")) news.hidden = now > news.dataset.until;
}

function ring() {
  const ringing = [...document.querySelectorAll("[data-rings]")];
  for (const { dataset } of ringing) {
    if (!rung.has(dataset.rings)) dispatchEvent(new Event("loud" in dataset ? "table:hurry" : "table:asked"));
  }
  rung.clear();
  for (const { dataset } of ringing) rung.add(dataset.rings);
}

// One who is typing only hears it.
function bringIntoView() {
  const newest = document.querySelector(".prompt")?.id;
  if (newest && newest !== card && !document.activeElement.matches("input")) scrollTo(0, 0);
  card = newest;
}

show();
setInterval(show, TICK_MS);
for (const update of [show, ring, bringIntoView]) addEventListener("live:pushed", update);
