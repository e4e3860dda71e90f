// Shows the time left, and warns when the viewer's own is short. The server keeps the clock, and acts when it runs out.

const TICK_MS = 200;
const HURRY_MS = 10_000;

let warning;
let warnedOf;

// The same text, written again, would have the page laid out again while pawns move.
function show(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

function showAtSeat(time, spent = 0, hurries = false) {
  const seat = document.querySelector(".seat.on-turn");
  if (!seat) return;
  show(seat.querySelector(".time"), time);
  seat.querySelector(".ring circle").style.strokeDashoffset = spent;
  seat.classList.toggle("hurry", hurries);
}

function draw() {
  const countdown = document.getElementById("countdown");
  if (!countdown) return showAtSeat("");
  const { starts, bankStarts, ends } = countdown.dataset;
  const now = Math.max(serverNow(), starts);
  const inBank = now >= bankStarts;
  show(countdown.querySelector("b"), formatTime((inBank ? ends : bankStarts) - now));
  show(countdown.querySelector("small"), inBank || ends === bankStarts ? "" : `+${formatTime(ends - bankStarts)}`);
  if (!countdown.matches(".unseen")) return showAtSeat("");
  const [from, to] = inBank ? [bankStarts, ends] : [starts, bankStarts];
  const left = 1000 * Math.ceil(Math.max(to - now, 0) / 1000); // it ticks with the figures
  showAtSeat(formatTime(to - now), Math.max(1 - left / (to - from), 0), inBank || ends - now < HURRY_MS);
}

// By a timer of its own, since a hidden tab may run one that repeats only once a minute.
function setWarning() {
  clearTimeout(warning);
  const own = document.querySelector(".my-turn #countdown, #countdown:not(.unseen)");
  if (!own) return;
  const { starts, ends } = own.dataset;
  if (ends === warnedOf) return;
  warning = setTimeout(() => {
    warnedOf = ends;
    dispatchEvent(new Event("table:hurry"));
  }, ends - Math.min(HURRY_MS, (ends - starts) / 2) - serverNow());
}

for (const update of [draw, setWarning]) {
  update();
  addEventListener("live:pushed", update);
}
setInterval(draw, TICK_MS);
