// Tells a player who is offline how long they have until their clock runs out.

const TICK_MS = 250;
const UNHURRIED_MS = 60 * 60 * 1000;

const line = document.getElementById("allowance");
let heardAt = serverNow();

// On another's turn, the player's own may have begun just after the last word from the site.
function deadline() {
  const { classList } = document.getElementById("table");
  const countdown = document.getElementById("countdown");
  if (countdown && (classList.contains("my-turn") || !countdown.matches(".unseen"))) return Number(countdown.dataset.ends);
  return heardAt + 1000 * document.getElementById("viewpoint").dataset.allowance;
}

function draw() {
  if (document.body.dataset.connection !== "lost") return;
  const left = deadline() - serverNow() - network.roundTrip;
  line.hidden = Number.isNaN(left); // no clock is theirs
  const words = line.dataset[left > UNHURRIED_MS ? "unhurried" : left > 0 ? "left" : "over"];
  line.textContent = words.replace("{time}", formatTime(left));
}

addEventListener("live:pushed", () => (heardAt = serverNow()));
setInterval(draw, TICK_MS);
