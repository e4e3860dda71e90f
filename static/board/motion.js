// Animation. The page already shows the new position: this only plays the way there over it, so
// it holds up no input, and the next move cuts it short. What moves is a copy in a box of its own,
// since moving a shape inside the board would have a phone lay the board out for every frame.

const HOP_MS = 110;
const PAUSE_MS = 80;
const BURST_MS = 250;
const FLIGHT_MS = 500;
const JUMP_MS = 600;
const TUMBLE_MS = 450;
const FADE_MS = 120;
const [SQUARE, HOP, ARC] = [40, 14, 45]; // in the board's units
const [YARD, HOME] = [-1, 56];

const calm = matchMedia("(prefers-reduced-motion: reduce)");
const running = [];
const spins = {}; // by the viewer's color

const layer = () => document.getElementById("motion");
const parse = (transform) => transform.match(/-?[\d.]+/g).map(Number);
const colorOf = (pawn) => pawn.id.split("-")[0];
const between = (one, other, part) => one.map((value, n) => value + part * (other[n] - value));
// A copy is one square wide.
const css = ([x, y, scale]) => `translate(${(100 * x) / SQUARE}%,${(100 * y) / SQUARE}%) scale(${scale})`;

// Where the viewer sees a place, since board.css turns the board for each.
function seen(place) {
  const [x, y, scale = 1.2] = parse(place);
  const seat = layer().closest("[data-viewer]").dataset.viewer;
  spins[seat] ??= new DOMMatrix(getComputedStyle(document.querySelector("#board .spin")).transform);
  const turned = spins[seat].transformPoint({ x, y });
  return [turned.x, turned.y, scale];
}

function lifted([x, y, scale], height) {
  return [x, y - height, scale * (1 + height / 150)];
}

function animate(element, frames, timing) {
  if (element) running.push(element.animate(frames, { fill: "backwards", ...timing }));
}

// As the wait before an animation, which costs nothing from one frame to the next.
const hold = (element, visibility, delay) => animate(element, { visibility: [visibility, visibility] }, { delay, duration: 1 });
const hide = (element, duration) => hold(element, "hidden", duration);

function addCopy(className, ...shapes) {
  const copy = layer().appendChild(document.createElement("i"));
  copy.className = className;
  copy.innerHTML = shapes.map((shape) => `<svg viewBox="-20 -20 40 40">${shape}</svg>`).join("");
  return copy;
}

function copyOf(pawn, ...behind) {
  const color = colorOf(pawn);
  return addCopy(color, ...behind, `<use href="#pawn"/><use class="mark" href="#mark-${color}" y="-16"/>`);
}

// They show where a capture came from.
function leaveDots(places, color, duration) {
  places.forEach(([x, y], n) => {
    const dot = addCopy(`footprint ${color}`);
    dot.style.transform = css([x, y, 0.5 + (0.5 * (n + 1)) / places.length]);
    hide(dot, (n + 1.5) * HOP_MS);
    setTimeout(() => dot.remove(), duration);
  });
}

// Returns how long it takes to get there.
function walk({ pawn, from, to }, trail, captures) {
  const stops = [from.transform, ...trail, to.transform].map(seen);
  const duration = HOP_MS * Math.max(stops.length - 1, 2);
  const encore = captures ? BURST_MS + FLIGHT_MS : to.progress === HOME ? JUMP_MS : 0;
  const afterwards = { delay: duration, duration: encore, fill: "none" };
  if (captures) {
    leaveDots(stops.slice(1, -1), colorOf(pawn), duration + encore);
    const [x, y] = stops[stops.length - 1];
    const transform = [0, 1.7, 1.45, 1.45, 1.45, 1.45, 1].map((scale) => css([x, y, scale]));
    const burst = addCopy("spot hit", '<use href="#burst"/>');
    animate(burst, { transform }, { ...afterwards, fill: "backwards" });
    hold(burst, "visible", duration + encore);
  }
  const copy = copyOf(pawn);
  const hops = stops.flatMap((place, n) => (n ? [lifted(between(stops[n - 1], place, 0.5), HOP), place] : [place]));
  copy.style.zIndex = 1;
  copy.style.transform = css(hops[hops.length - 1]);
  animate(copy, { transform: hops.map(css) }, { duration });
  hold(copy, "visible", duration + encore);
  if (encore) {
    const swell = [1, 1.2, 1.05, 1.05, 1.05, 1].map((scale) => `scale(${scale})`);
    const jump = ["none", "translateY(-125%) scale(2)", "none", "translateY(-35%)", "none"];
    animate(copy.lastChild, { transform: captures ? swell : jump }, afterwards);
  }
  hide(pawn, duration + encore);
  hide(document.querySelector("#board svg .spot.hit"), duration + encore);
  hide(document.querySelector(`.count.${colorOf(pawn)}[data-progress="${to.progress}"]`), duration);
  return duration;
}

// A captured pawn spins to its yard, with streaks behind it.
function fly({ pawn, from, to }, arrival) {
  const [start, end] = [seen(from.transform), seen(to.transform)];
  const heading = (Math.atan2(end[1] - start[1], end[0] - start[0]) * 180) / Math.PI;
  const copy = copyOf(pawn, `<use class="streaks" href="#streaks" transform="rotate(${heading})"/>`);
  const way = [0, 0.25, 0.5, 0.75, 1].map((part) => lifted(between(start, end, part), 4 * ARC * part * (1 - part)));
  const flight = { delay: arrival + PAUSE_MS, duration: FLIGHT_MS, easing: "ease-in-out" };
  animate(copy, { transform: way.map(css) }, flight);
  hold(copy, "visible", arrival + PAUSE_MS + FLIGHT_MS);
  animate(copy.firstChild, { opacity: [0, 0, 1, 1, 0] }, flight);
  animate(copy.lastChild, { transform: [0, 25, 45, 70, 360].map((degrees) => `rotate(${Math.sign(end[0] - start[0] || 1) * degrees}deg)`) }, flight);
  hide(pawn, arrival + PAUSE_MS + FLIGHT_MS);
}

// A pawn that makes room on a square waits for the mover to get there.
function giveWay({ pawn, from, to }, delay) {
  const transform = [from, to].map((place) => parse(place.transform)).map(([x, y, scale]) => `translate(${x}px,${y}px) scale(${scale})`);
  animate(pawn, { transform }, { delay, duration: HOP_MS });
}

function stop() {
  for (const animation of running.splice(0)) animation.cancel();
  layer().replaceChildren();
}

function movePawns(before, after) {
  const moved = [...after.pawns]
    .map(([pawn, to]) => ({ pawn, from: before.pawns.get(pawn), to }))
    .filter(({ from, to }) => from && from.transform !== to.transform);
  if (!moved.length) return;
  stop();
  // Not by a rise in progress, since a locked pawn goes round again.
  const walkers = moved.filter(({ from, to }) => to.progress !== from.progress && to.progress !== YARD);
  const captured = moved.filter(({ from, to }) => to.progress !== from.progress && to.progress === YARD);
  const trail = walkers.length === 1 && after.trail ? after.trail.split(" ") : [];
  let arrival = 0;
  if (calm.matches) {
    for (const { pawn } of moved) animate(pawn, { opacity: [0, 1] }, { duration: FADE_MS });
  } else {
    arrival = Math.max(0, ...walkers.map((walker) => walk(walker, trail, walkers.length === 1 && captured.length)));
    for (const one of captured) fly(one, arrival);
    for (const one of moved.filter(({ from, to }) => to.progress === from.progress)) giveWay(one, arrival);
  }
  if (walkers.length !== 1) return;
  const [{ pawn }] = walkers;
  const hops = calm.matches ? 1 : trail.length + 1;
  dispatchEvent(new CustomEvent("pawn:moving", { detail: { cue: after.cue, pawn, victim: captured[0]?.pawn, arrival, hops } }));
}

function tumble() {
  const transform = [
    "translateY(-30%) rotate(-400deg) scale(0.6)",
    "translateY(0) rotate(-140deg) scale(1.1)",
    "translateY(-12%) rotate(-30deg) scale(1)",
    "translateY(0) rotate(0deg) scale(1)",
  ];
  document.getElementById("die")?.animate({ transform }, { duration: TUMBLE_MS, easing: "ease-out" });
}

// What is in motion over the board is not the server's to remove.
Idiomorph.defaults.callbacks.beforeNodeMorphed = (old) => old.id !== "motion";

addEventListener("table:jumped", stop);
addEventListener("table:changed", ({ detail: { before, after } }) => {
  movePawns(before, after);
  if (after.rolls !== before.rolls && !calm.matches) tumble();
});
