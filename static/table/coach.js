// Asks the server for a hint, and after each choice whether it was a mistake.

const READING_MS = 6000;

const byId = (id) => document.getElementById(id);
const [coach, askButton, says] = ["coach", "ask-coach", "coach-says"].map(byId);
const seqNow = () => byId("turn").dataset.seq;
const isChoosing = () => Boolean(document.querySelector("#controls .choice"));

let choiceAt = null; // the length of the log when a choice was last offered
let questions = 0;
let saidAt = 0;
let ending;

function say(html) {
  if (says.contains(document.activeElement)) byId("controls")?.focus({ preventScroll: true });
  says.innerHTML = html;
  saidAt = performance.now();
  document.body.dataset.hint = says.firstElementChild?.dataset.hint ?? "";
}

// An answer that a later question has overtaken is dropped.
async function ask(path) {
  const number = ++questions;
  const stop = new AbortController();
  setTimeout(() => stop.abort(), network.patience());
  const response = await fetch(coach.dataset.url + path, { signal: stop.signal });
  const html = await response.text();
  if (!response.ok && !html.includes('class="coach-note"')) throw new Error(response.statusText);
  if (number !== questions) return;
  say(html);
  if (isChoosing()) sayNoMore();
}

askButton.addEventListener("click", () => {
  const end = feedback.wait(askButton);
  ask(`${seqNow()}/hint/`).catch(feedback.unanswered).finally(end);
});

// After the time that it takes to read them.
function sayNoMore() {
  clearTimeout(ending);
  ending = setTimeout(() => {
    if (says.querySelector("[data-show]") && !says.contains(document.activeElement)) say("");
  }, saidAt + READING_MS - performance.now());
}

function follow() {
  if (choiceAt !== null && choiceAt !== seqNow()) {
    say("");
    // Nobody is waiting for this answer, so a lost one goes unmentioned.
    if (document.querySelector(".table.in-play")) ask(`${choiceAt}/mistake/`).catch(() => {});
  }
  // Words about the last choice could be taken for advice on the next.
  if (choiceAt === null && isChoosing()) sayNoMore();
  choiceAt = isChoosing() ? seqNow() : null;
  askButton.hidden = choiceAt === null;
}
addEventListener("table:changed", follow);
follow();

// Its board is on the page only while it is open, since other scripts look for pawns.
function showLesson() {
  const dialog = says.querySelector("template").content.firstElementChild.cloneNode(true);
  coach.querySelector("dialog")?.remove();
  coach.append(dialog);
  const close = () => {
    dialog.remove();
    say("");
    byId("controls")?.focus({ preventScroll: true });
  };
  dialog.querySelector("button").addEventListener("click", close);
  dialog.addEventListener("close", close);
  dialog.showModal?.(); // without it, as in Safari before 15.4, the styles alone show it
}

says.addEventListener("click", ({ target }) => {
  if (target.closest("[data-show]")) showLesson();
  else if (target.closest("button")) say("");
});
