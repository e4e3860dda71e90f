// A tap on a pawn or on where it would land, or its number key, presses its button.

const choose = (pawn) => document.querySelector(`.choice[value="${pawn}"]`)?.click();

document.getElementById("puzzle").addEventListener("click", ({ target }) => {
  choose(target.closest(".movable, .landing")?.dataset.pawn);
});

addEventListener("keydown", ({ key, ctrlKey, metaKey, altKey }) => {
  if (!(ctrlKey || metaKey || altKey) && localStorage.shortcuts !== "false") choose(key - 1);
});
