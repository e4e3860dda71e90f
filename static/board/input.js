// Taps on the board, and keys, at a table and in "Try it again". Both only press the buttons that
// the server has offered.

const REACH_PX = 28; // a square is 20 to 25 px on a phone, which is less than a fingertip
const SQUARE = 40; // in the board's units

const touchOnly = matchMedia("(hover: none)");
let question = null;

const apart = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);
const scaleOf = (board) => board.querySelector("svg").getScreenCTM().a;
const routesOn = (board) => board.querySelector("[data-question]");
const keysAreOn = () => deviceStorage.get("shortcuts") !== "false";
const isPlaying = () => document.querySelector(".table.in-play");

// A stack has one button. A pawn that is stuck has none.
function buttonOf(number) {
  const pawn = document.querySelector(`.movable[data-pawn="${number}"]`);
  return document.querySelector(`form .choice[data-progress="${pawn?.dataset.progress}"]`);
}

function movePawn(number) {
  const choice = buttonOf(number);
  if (!choice) return;
  choice.value = number; // of a stack, the pawn that was asked for is the one to go
  choice.click();
}

// The pawns that a tap may mean, by standing there or landing there: the nearest, any other on
// that square, and any that is about as near. One that is stuck counts too, or a tap on it would
// move its neighbor.
function pawnsAt(tap, board) {
  const square = SQUARE * scaleOf(board);
  const pawns = [...board.querySelectorAll(`.pawn.${routesOn(board).dataset.turn}`)].reverse(); // top first
  const spots = [...pawns, ...board.querySelectorAll(".landing")]
    .map((shape) => {
      const { e: x, f: y, a, b } = shape.getScreenCTM();
      const reach = Math.max(REACH_PX, 0.6 * SQUARE * Math.hypot(a, b));
      return { pawn: shape.dataset.pawn, x, y, reach, off: apart({ x, y }, tap) };
    })
    .sort((one, other) => one.off - other.off);
  const nearest = spots.find(({ off, reach }) => off <= reach);
  if (!nearest) return [];
  return spots
    .filter((spot) => apart(spot, nearest) < square / 2 || spot.off < nearest.off + square / 5)
    .map((spot) => spot.pawn);
}

function tapBoard(tap, board) {
  const pawns = pawnsAt(tap, board);
  const meanings = new Set(pawns.map(buttonOf));
  if (meanings.size === 1) return movePawn(pawns[0]);
  const choices = [...document.querySelectorAll(".choice")].filter((one) => meanings.has(one));
  if (choices.length) ask(choices, tap, board);
}

// Offers copies of these buttons by the tap, and clear of the moves that they stand for.
function ask(choices, tap, board) {
  question = document.body.appendChild(document.createElement("div"));
  question.className = `card which-pawn ${routesOn(board).dataset.turn}`;
  question.tabIndex = -1;
  question.setAttribute("role", "dialog");
  question.setAttribute("aria-label", routesOn(board).dataset.question);
  question.appendChild(document.createElement("b")).textContent = routesOn(board).dataset.question;
  for (const choice of choices) {
    const copy = question.appendChild(choice.cloneNode(true));
    for (const name of ["id", "aria-disabled"]) copy.removeAttribute(name);
    copy.addEventListener("click", () => movePawn(choice.value));
  }
  const routes = [...board.querySelectorAll(".movable, .landing")]
    .filter((shape) => choices.includes(buttonOf(shape.dataset.pawn)))
    .map((shape) => shape.getBoundingClientRect());
  const gap = (SQUARE / 2) * scaleOf(board);
  const above = Math.min(...routes.map((box) => box.top)) - gap - question.offsetHeight;
  const below = Math.max(...routes.map((box) => box.bottom)) + gap;
  const fitsAbove = above > Math.max(board.getBoundingClientRect().top, 0);
  const top = fitsAbove ? above : Math.min(below, innerHeight - question.offsetHeight);
  question.style.setProperty("--x", `${tap.x}px`);
  question.style.top = `${scrollY + top}px`;
  question.focus({ preventScroll: true });
}

function dropQuestion() {
  const asked = question;
  question = null;
  asked?.remove();
}

addEventListener("click", ({ target, detail, clientX: x, clientY: y }) => {
  // Or Space would press it again, where the player means to roll.
  if (detail) target.closest(".tool, summary")?.blur();
  // The second half of a double tap must not take the question away.
  if (detail > 1 && question) return;
  dropQuestion();
  const board = target.closest(".board");
  if (board && routesOn(board)) tapBoard({ x, y }, board);
});

addEventListener("table:changed", ({ detail: { before, after } }) => {
  if (after.seq !== before.seq || !after.myTurn) dropQuestion();
});

// Only the pawn that is pointed at, on the board or by its button, shows its route. A finger
// cannot point, so on a touch screen the first does, to show what the marked squares mean.
function showRoute() {
  const shape = document.querySelector(":is(.movable, .landing):hover");
  const pointedAt = document.querySelector(".choice:hover") ?? document.activeElement.closest(".choice");
  const choice = pointedAt ?? (touchOnly.matches ? document.querySelector(".choice") : null);
  const pawn = (shape ? buttonOf(shape.dataset.pawn) : choice)?.value;
  for (const route of document.querySelectorAll(".routes polyline")) {
    route.classList.toggle("focused", route.dataset.pawn === pawn);
  }
}
for (const type of ["pointerover", "focusin", "live:pushed"]) addEventListener(type, showRoute);
showRoute();

addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (key === "Escape") dropQuestion();
  const modified = event.ctrlKey || event.metaKey || event.altKey;
  if (!keysAreOn() || modified || target.closest("dialog, input, select")) return;
  // Space rolls and never moves, or one press too many would choose a pawn.
  const spaceIsFree = target.closest("#roll, .choice") || !target.closest("button, summary");
  if (key === " " && isPlaying() && spaceIsFree) {
    event.preventDefault();
    if (!event.repeat) document.getElementById("roll")?.click();
  }
  // By the key's place too, since some layouts have their digits behind Shift.
  const digit = /^([1-4])$/.exec(key) ?? /^Digit([1-4])$/.exec(event.code);
  if (digit && !event.repeat) movePawn(digit[1] - 1);
});

// Some browsers press a focused button when Space comes up, whatever became of its going down.
addEventListener("keyup", (event) => {
  if (event.key === " " && keysAreOn() && isPlaying() && event.target.closest("#roll, .choice")) {
    event.preventDefault();
  }
});
