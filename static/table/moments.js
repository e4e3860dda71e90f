// Marks a capture, a pawn home and a win. The words come with reduced motion too.

const WORD_MS = 900;
const LINGER_MS = 1100;
const CONFETTI = 36;
const GOLDEN = 0.618;
const SIDES = [[1, -1], [-1, -1], [0, -1], [1, 1], [-1, 1], [0, 1]]; // above before below
const COLORS = ["red", "green", "yellow", "blue"];

const calm = matchMedia("(prefers-reduced-motion: reduce)");
const moment = document.getElementById("moment");
let timer;

function placeOf(pawn) {
  const { e: x, f: y } = pawn.getScreenCTM();
  return { x, y };
}

// Of the places round a pawn, the one on the board where a word hides the fewest others.
function clearest({ x, y }, width, height, victim) {
  const board = document.querySelector(".board").getBoundingClientRect();
  const pawns = [...document.querySelectorAll(".pawn")].map(placeOf);
  const yard = victim && placeOf(victim);
  if (yard) pawns.push(yard, yard, { x: (x + yard.x) / 2, y: (y + yard.y) / 2 });
  const places = SIDES.map(([side, level]) => {
    const wanted = x + side * (width / 2 + height / 2);
    const left = Math.min(Math.max(wanted, board.left + width / 2), board.right - width / 2);
    const top = y + level * height * (left === wanted && side ? 0.9 : 1.4);
    const hidden = pawns.filter((pawn) => Math.abs(pawn.x - left) < width / 2 + 8 && Math.abs(pawn.y - top) < 0.85 * height);
    return { left: left - x, top: top - y, level, cost: top < board.top || top > board.bottom ? Infinity : hidden.length };
  });
  return places.reduce((best, place) => (place.cost < best.cost ? place : best));
}

function show(cue, pawn, victim) {
  const at = placeOf(pawn);
  const word = moment.querySelector("b");
  word.textContent = moment.dataset[cue];
  moment.className = `moment ${cue}`;
  moment.style.left = `${scrollX + at.x}px`;
  moment.style.top = `${scrollY + at.y}px`;
  moment.hidden = false;
  const { left, top, level } = clearest(at, word.offsetWidth, word.offsetHeight, victim);
  word.style.cssText = `left: ${left}px; top: ${top}px; --to-pawn: ${-left}px; --level: ${level}; --lean: ${Math.sign(left)}`;
  timer = setTimeout(() => (moment.hidden = true), WORD_MS);
}

function clear() {
  clearTimeout(timer);
  moment.hidden = true;
}

addEventListener("table:jumped", clear);
addEventListener("pawn:moving", ({ detail: { cue, pawn, victim, arrival } }) => {
  clear();
  if (moment.dataset[cue]) timer = setTimeout(show, arrival, cue, pawn, victim);
});

async function rain() {
  if (!document.querySelector(".streamers")) return; // as for a loser
  const sky = document.body.appendChild(document.createElement("div"));
  sky.className = "confetti";
  const falls = Array.from({ length: CONFETTI }, (_, n) => {
    const piece = sky.appendChild(document.createElement("i"));
    piece.className = COLORS[n % COLORS.length];
    piece.style.left = `${(((n * GOLDEN) % 1) * 44 + 78) % 100}%`; // evenly, down both sides of the words
    const end = `translate(${Math.random() * 10 - 5}vw, 110vh) rotate(${Math.random() * 6 - 3}turn)`;
    const timing = { delay: (n / CONFETTI) * 900, duration: 1300 + Math.random() * 300, easing: "ease-in" };
    return piece.animate({ transform: ["translate(0, 0) rotate(0turn)", end] }, timing).finished;
  });
  await Promise.all(falls);
  sky.remove();
}

addEventListener("table:changed", ({ detail: { before, after } }) => {
  if (!after.winner || before.winner || calm.matches || document.hidden) return;
  if (after.cue !== "home") return rain();
  // The board stays in view until the last pawn is seen to get home.
  document.body.classList.add("lingering");
  setTimeout(() => {
    document.body.classList.remove("lingering");
    moment.hidden = true;
    rain();
  }, LINGER_MS);
});
