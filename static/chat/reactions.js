// Pops a player's reaction from their seat.

const SHOWN_MS = 2000;

const reactions = () => [...document.querySelectorAll("[data-reaction]")];
const known = new Set(reactions().map(({ id }) => id));
const picker = document.getElementById("reactions");

function pop({ reaction, color }) {
  const seat = color && document.querySelector(`.seat.${color}`);
  const avatar = seat && seat.querySelector(".avatar").getBoundingClientRect();
  if (!avatar?.width) return;
  // It goes towards the middle, and leaves the name clear if there is room.
  const step = 1.25 * avatar.width;
  const isUpright = seat.offsetHeight > 2 * avatar.height;
  const { gridRowStart, direction } = getComputedStyle(seat);
  const along = Math.min(seat.offsetWidth, seat.parentNode.offsetWidth / 2 - step / 2) + 4;
  const below = seat.querySelector(".hint").getBoundingClientRect().bottom - avatar.top + 0.2 * step;
  const [x, y] = isUpright ? [0, gridRowStart === "1" ? below : -1.15 * step] : [direction === "rtl" ? -along : along, 0];
  const bubble = document.body.appendChild(document.createElement("p"));
  bubble.className = "pop";
  bubble.textContent = reaction;
  bubble.setAttribute("aria-hidden", "true"); // the chat's log says it
  bubble.style.left = `${scrollX + avatar.left + avatar.width / 2 + x}px`;
  bubble.style.top = `${scrollY + avatar.top + avatar.height / 2 + y}px`;
  bubble.style.fontSize = `${0.7 * avatar.width}px`;
  bubble.style.setProperty("--tail", `${-0.6 * Math.sign(x)}em, ${-0.6 * Math.sign(y)}em`);
  setTimeout(() => bubble.remove(), SHOWN_MS);
}

addEventListener("live:pushed", () => {
  for (const { id, dataset } of reactions()) {
    if (!known.has(id)) pop(dataset);
    known.add(id);
  }
});

addEventListener("click", ({ target }) => {
  if (picker && !target.closest("#reactions summary")) picker.open = false;
});

const wanted = document.getElementById("show-reactions");
const follow = () => document.body.classList.toggle("no-reactions", wanted.matches("[aria-pressed=false]"));
if (wanted) {
  follow();
  wanted.addEventListener("click", follow);
}
