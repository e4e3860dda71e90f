// The small comforts of a match page. The server decides everything that matters.

const byId = (id) => document.getElementById(id);
const live = byId("live");
let { status } = byId("table").dataset;
let controlsHadFocus = false;

// A push must not shut what the viewer has opened.
Idiomorph.defaults.callbacks.beforeAttributeUpdated = (name) => name !== "open";

live.addEventListener("htmx:wsBeforeMessage", () => {
  controlsHadFocus = byId("controls")?.contains(document.activeElement);
});

live.addEventListener("htmx:wsAfterMessage", () => {
  if (byId("table").dataset.status !== status) {
    // The start and the end must not happen out of sight.
    ({ status } = byId("table").dataset);
    byId("rules").open = false;
    scrollTo(0, 0);
  }
  const controls = byId("controls");
  if (controlsHadFocus && controls && !controls.querySelector(":focus")) {
    (controls.querySelector("button") ?? controls).focus({ preventScroll: true });
  }
  if (!byId("ask-resign")) byId("resign").close();
});

byId("resign").addEventListener("submit", () => byId("resign").close());

live.addEventListener("click", ({ target }) => {
  const pawn = target.closest(".movable");
  const choice = pawn && document.querySelector(`.choice[data-progress="${pawn.dataset.progress}"]`);
  if (choice) {
    // A stack has one button, and the pawn that was tapped is the one to go.
    choice.value = pawn.dataset.pawn;
    choice.click();
  }
  if (target.id === "ask-resign") byId("resign").showModal();
  if (target.id === "copy") {
    getSelection().selectAllChildren(byId("invitation-link"));
    // `navigator.clipboard` is missing on a plain-HTTP address.
    if (document.execCommand("copy")) target.textContent = target.dataset.done;
  }
});
