// Pops a reaction from its sender's seat, or from the spectators' faces.

const SHOWN_MS = 2000;

const picker = document.getElementById("reactions");

function pop(text, box, size, x = 0, y = 0) {
  const bubble = document.body.appendChild(document.createElement("p"));
  bubble.className = "pop";
  bubble.textContent = text;
  bubble.setAttribute("aria-hidden", "true"); // the chat's log says it
  bubble.style.left = `${scrollX + box.left + box.width / 2 + x}px`;
  bubble.style.top = `${scrollY + box.top + box.height / 2 + y}px`;
  bubble.style.fontSize = `${size}px`;
  bubble.style.setProperty("--tail", `${-0.6 * Math.sign(x)}em, ${-0.6 * Math.sign(y)}em`);
  setTimeout(() => bubble.remove(), SHOWN_MS);
  return bubble;
}

// With its sender's face, which may be one of those that have no room by the board.
function popFromTheFaces(line) {
  const faces = document.querySelector("#watchers a");
  if (!faces?.offsetWidth) return;
  const own = document.getElementById(`watcher-${line.dataset.by}`);
  const isUpright = faces.offsetHeight > faces.offsetWidth;
  const over = isUpright ? (own?.offsetWidth ? own.firstChild : faces.lastElementChild) : faces;
  const text = line.querySelector(".avatar").dataset.face + line.dataset.reaction;
  pop(text, over.getBoundingClientRect(), isUpright ? 28 : 20).classList.add("pair");
}

function popFromTheSeat({ reaction, color }) {
  const seat = document.querySelector(`.seat.${color}`);
  const avatar = seat && seat.querySelector(".avatar").getBoundingClientRect();
  if (!avatar?.width) return;
  // It goes towards the middle, and leaves the name clear if there is room.
  const step = 1.25 * avatar.width;
  const isUpright = seat.offsetHeight > 2 * avatar.height;
  const { gridRowStart, direction } = getComputedStyle(seat);
  const along = Math.min(seat.offsetWidth, seat.parentNode.offsetWidth / 2 - step / 2) + 4;
  const below = seat.querySelector(".hint").getBoundingClientRect().bottom - avatar.top + 0.2 * step;
  const [x, y] = isUpright ? [0, gridRowStart === "1" ? below : -1.15 * step] : [direction === "rtl" ? -along : along, 0];
  // Among six, the next seat lies there, so it covers its sender's own name.
  if (!isUpright && document.querySelector("#board.arms-6")) return pop(reaction, avatar, 0.7 * avatar.width, 1.3 * step, 0);
  pop(reaction, avatar, 0.7 * avatar.width, x, y);
}

addEventListener("chat:heard", ({ detail }) => {
  for (const line of detail.filter(({ dataset }) => dataset.reaction)) {
    if (line.dataset.color) popFromTheSeat(line.dataset);
    else popFromTheFaces(line);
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
