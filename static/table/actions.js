// Sends a player's clicks. A roll or a move outlasts a lost connection, since it names the board
// that it answers. A resignation holds on any board, so it arrives promptly or never.

const SLACK_MS = 2000;

const byId = (id) => document.getElementById(id);
const table = () => byId("table").dataset;
const { user } = table();

let click = null; // the last roll or move, until a board shows that it is dealt with
let resignation = null;
let reconnected = false;

// Unlike the rest of `crypto`, this works on a plain-HTTP address.
function randomSeed() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

function play(button) {
  if (click?.isOnItsWay) return;
  const [action, seq] = [byId("kind").value, byId("seq").value];
  // The server keeps a player's first seed. Each is new, so it cannot have seen that one early.
  const message = action === "roll" ? { action, seq, seed: randomSeed() } : { action, seq, pawn: button.value };
  send(message, button);
}

function send(message, button) {
  click?.end();
  click = { message, end: feedback.wait(button), isOnItsWay: connection.send(message) };
}

function resign(button) {
  const ms = network.patience(2) + SLACK_MS;
  const seat = button.value;
  if (!connection.send({ action: "resign", seat, expires: serverNow() + ms })) return feedback.unanswered();
  resignation?.end();
  const endWait = feedback.wait(byId(document.body.matches(".can-leave") ? "ask-leave" : "ask-resign"));
  const timer = setTimeout(() => {
    resignation.end();
    feedback.unanswered();
  }, ms + network.roundTrip);
  const end = () => {
    endWait();
    clearTimeout(timer);
    resignation = null;
  };
  resignation = { seat, end };
}

addEventListener("submit", (event) => {
  if (!event.target.matches("[data-acts]")) return;
  event.preventDefault();
  if (event.target.id === "resignation") resign(event.submitter);
  else if (event.target.id === "taking-back") send({ action: "undo", seq: event.submitter.value }, event.submitter);
  else if (byId("seq")) play(event.submitter);
});

addEventListener("live:opened", () => (reconnected = true));

// After a refusal, the player may try something else.
addEventListener("live:heard", ({ detail }) => {
  if (!/^<p id="notice"[^>]*>[^<]/.test(detail)) return;
  resignation?.end();
  click?.end();
  if (click) click.isOnItsWay = false;
});

addEventListener("live:pushed", () => {
  // A login or logout elsewhere has outdated the click, the header and the CSRF token.
  const isSomeoneElse = table().user !== user;
  if (isSomeoneElse) location.reload();
  if (resignation && !table().hand.split(" ").includes(resignation.seat)) resignation.end();
  if (click && (isSomeoneElse || click.message.seq !== byId("turn").dataset.seq || !(byId("seq") || byId("undo")))) {
    click.end();
    click = null;
  }
  if (click && reconnected) click.isOnItsWay = connection.send(click.message);
  reconnected = false;
});
