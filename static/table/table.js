// Keeps a match page steady across pushes, and tells the other scripts what each has changed.

const byId = (id) => document.getElementById(id);

function read() {
  const { dataset, classList } = byId("table");
  const pawns = [...document.querySelectorAll("#board .pawn")].map((pawn) => [
    pawn,
    { progress: Number(pawn.dataset.progress), transform: pawn.getAttribute("transform") },
  ]);
  const myTurn = classList.contains("my-turn");
  return { ...dataset, ...byId("turn").dataset, myTurn, pawns: new Map(pawns) };
}

let shown = read();
let controlsHadFocus = false;

// A push must not shut what the viewer has opened.
Idiomorph.defaults.callbacks.beforeAttributeUpdated = (name) => name !== "open";

// A push names the classes of what lies around its regions. This comes before `live:pushed`.
addEventListener("htmx:afterSwap", () => {
  const classes = `table ${byId("viewpoint").dataset.classes}`;
  if (byId("table").className !== classes) byId("table").className = classes;
  for (const seat of document.querySelectorAll(".seat")) seat.classList.toggle("on-turn", seat.id === `seat-${byId("turn").dataset.color}`);
});

addEventListener("live:pushing", () => {
  controlsHadFocus = byId("controls")?.contains(document.activeElement);
});

addEventListener("live:pushed", () => {
  const [before, after] = [shown, read()];
  shown = after;
  // For the styles of what lies outside the table.
  document.body.classList.replace(`is-${before.status}`, `is-${after.status}`);
  document.body.classList.toggle("can-resign", byId("table").matches(".in-play.binding"));
  document.body.classList.toggle("can-leave", byId("table").matches(".in-play:not(.binding)"));
  if (after.status !== before.status) {
    // The start and the end must not happen out of sight.
    byId("rules").open = false;
    scrollTo(0, 0);
  }
  if (after.viewer && !before.viewer) scrollTo(0, 0); // nor the gift of a seat
  if (controlsHadFocus) keepFocus();
  if (after.revision !== before.revision) {
    dispatchEvent(new CustomEvent("table:changed", { detail: { before, after } }));
  }
});

// Never onto a button that a key meant for Roll must not press, such as a move or Rematch.
function keepFocus() {
  const controls = byId("controls") ?? byId("panel");
  if (controls.querySelector(":focus")) return;
  (byId("roll") ?? controls).focus({ preventScroll: true });
}
