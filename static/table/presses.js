// A press never acts on a control that has just appeared under it: a double tap, a key that is
// pressed twice or held, or an impatient tap as a slow answer arrives.

const DOUBLE_MS = 450;
const NOTICING_MS = 250;
const SLOW_NOTICING_MS = 700; // one who has waited is about to tap again, and expects no change
const IMPATIENT_MS = 1500;
const FINGER_PX = 40;

let last = { at: -Infinity }; // the last press that counted
let guardedUntil = 0;

const isGuarded = () => performance.now() < guardedUntil;
const within = (value, low, high) => Math.min(Math.max(value, low), high);
const isNear = ({ x, y }) => Math.hypot(x - last.x, y - last.y) < FINGER_PX;

function judge(event, press, repeats) {
  if (!event.isTrusted) return;
  if (event.repeat || (repeats && isGuarded())) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else {
    last = { ...press, at: performance.now(), seq: document.querySelector(".my-turn #turn")?.dataset.seq };
    guardedUntil = 0;
  }
}

addEventListener(
  "click",
  (event) => {
    const { target, detail, pageX: x, pageY: y } = event;
    if (detail && target.closest("#table :is(button, a, .board), .which-pawn")) judge(event, { x, y }, isNear({ x, y }));
  },
  { capture: true },
);

addEventListener(
  "keydown",
  (event) => {
    const { key, target } = event;
    const atTheControls = target === document.body || target.closest("#panel");
    const inPlay = document.querySelector(".table.in-play");
    if (["Enter", " "].includes(key) && atTheControls && inPlay) judge(event, { key }, key === last.key);
  },
  { capture: true },
);

// Says so on the controls concerned, for a screen reader and for whatever else waits to press them.
addEventListener("table:changed", ({ detail: { before, after } }) => {
  const now = performance.now();
  const waited = now - last.at;
  const answers = last.seq === before.seq && after.seq !== before.seq; // however late it comes
  if (answers || (!guardedUntil && waited < IMPATIENT_MS)) {
    guardedUntil = Math.max(last.at + DOUBLE_MS, now + within(waited / 2, NOTICING_MS, SLOW_NOTICING_MS));
  }
  if (!isGuarded()) return;
  for (const button of document.querySelectorAll("#table button")) {
    const { left, right, top, bottom } = button.getBoundingClientRect();
    const nearest = { x: within(last.x, left + scrollX, right + scrollX), y: within(last.y, top + scrollY, bottom + scrollY) };
    if (last.key ? button.id !== "roll" : !isNear(nearest)) continue;
    button.setAttribute("aria-disabled", "true");
    setTimeout(() => button.removeAttribute("aria-disabled"), guardedUntil - now + 1);
  }
});
