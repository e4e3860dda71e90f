// Taps on the board, and keys. Both only press the buttons that the server has offered.

const REACH_PX = 28; // a square is 20 to 25 px on a phone, which is less than a fingertip

function movePawn(number) {
  const pawn = document.querySelector(`.movable[data-pawn="${number}"]`);
  const choice = document.querySelector(`.choice[data-progress="${pawn?.dataset.progress}"]`);
  if (!choice) return;
  // A stack has one button, and the pawn that was asked for is the one to go.
  choice.value = number;
  choice.click();
}

// A pawn or its landing square. Of equals the first wins: a pawn, and the top one of a stack.
// A pawn that is stuck counts too, or a tap on it would move its neighbor.
function nearest(x, y) {
  const color = document.querySelector(".movable")?.id.split("-")[0];
  const pawns = [...document.querySelectorAll(`.pawn.${color}`)].reverse();
  let best = { distance: Infinity };
  for (const target of [...pawns, ...document.querySelectorAll(".landing")]) {
    const { e, f, a, b } = target.getScreenCTM();
    const distance = Math.round(Math.hypot(e - x, f - y));
    const reach = Math.max(REACH_PX, 24 * Math.hypot(a, b));
    if (distance <= reach && distance < best.distance) best = { distance, target };
  }
  return best.target;
}

addEventListener("click", ({ target, detail, clientX, clientY }) => {
  // Or Space would press it again, where the player means to roll.
  if (detail) target.closest(".tool, summary")?.blur();
  if (target.closest("#board")) movePawn(nearest(clientX, clientY)?.dataset.pawn);
});

for (const type of ["pointerover", "focusin"]) {
  addEventListener(type, ({ target }) => {
    const pointedAt = target.closest?.(".choice:hover, .choice:focus-visible")?.value;
    for (const route of document.querySelectorAll(".routes [data-pawn]")) {
      route.classList.toggle("faint", Boolean(pointedAt) && route.dataset.pawn !== pointedAt);
    }
  });
}

addEventListener("keydown", (event) => {
  const { key, target } = event;
  const wanted =
    document.getElementById("shortcuts").ariaPressed === "true" &&
    document.querySelector(".table.in-play") &&
    !(event.ctrlKey || event.metaKey || event.altKey || target.closest("dialog, input, select"));
  if (!wanted) return;
  // Space rolls and never moves, or one press too many would choose a pawn.
  if (key === " " && (target.closest("#roll, .choice") || !target.closest("button, summary"))) {
    event.preventDefault();
    if (!event.repeat) document.getElementById("roll")?.click();
  }
  // By the key's place too, since some layouts have their digits behind Shift.
  const digit = /^([1-4])$/.exec(key) ?? /^Digit([1-4])$/.exec(event.code);
  if (digit && !event.repeat) movePawn(digit[1] - 1);
});

// Some browsers press a focused button when Space comes up, whatever became of its going down.
addEventListener("keyup", (event) => {
  const shortcuts = document.getElementById("shortcuts").ariaPressed === "true";
  if (shortcuts && event.key === " " && event.target.closest("#roll, .choice")) {
    event.preventDefault();
  }
});
