// Explains a surprising rule when it first comes up, until the player says that they have got it.

const READING_MS = 7000;

const key = (tip) => `understood ${tip.dataset.rule}`;
const tips = [...document.querySelectorAll(".tip")];
const met = new Set();
const read = new Set();
let shownAt = 0;

function show() {
  // Once there has been time to read it, it goes with the next move.
  if (performance.now() - shownAt > READING_MS) read.add(tips.find((tip) => !tip.hidden));
  for (const rule of document.getElementById("turn").dataset.surprises.split(" ")) met.add(rule);
  const due = tips.filter((tip) => met.has(tip.dataset.rule) && !read.has(tip) && !deviceStorage.get(key(tip)));
  // It borrows the line that says why a pawn cannot move, and so waits while that is in use.
  const hasRoom = document.querySelector(".table.playing #why:empty");
  // One at a time, and the one that is being read stays.
  const current = hasRoom && (due.find((tip) => !tip.hidden) ?? due[0]);
  if (current?.hidden) shownAt = performance.now();
  for (const tip of tips) tip.toggleAttribute("hidden", tip !== current);
  document.body.classList.toggle("has-tip", Boolean(current));
}

for (const tip of tips) {
  tip.querySelector("button").addEventListener("click", () => {
    deviceStorage.set(key(tip), "true");
    show();
    document.getElementById("controls").focus({ preventScroll: true });
  });
}
addEventListener("table:changed", show);
show();
