// A tap on a pawn, or on where it would land, presses its button.

document.getElementById("puzzle").addEventListener("click", ({ target }) => {
  const pawn = target.closest(".movable, .landing")?.dataset.pawn;
  document.querySelector(`.choice[value="${pawn}"]`)?.click();
});
