// For a player who is looking elsewhere, the tab's title says what waits for them.

const { site } = document.querySelector("title").dataset;
const plain = document.title.replace(/^\(\d+\) /, "");

function setTitle() {
  const myTurn = document.getElementById("table")?.dataset.title;
  const urgent = document.querySelector("[data-summons]")?.dataset.summons ?? myTurn;
  const elsewhere = Number(document.getElementById("counts")?.dataset.turns ?? 0);
  const turns = elsewhere + (myTurn ? 1 : 0);
  const title = urgent ? `● ${urgent} · ${site}` : plain;
  const counted = turns ? `(${turns}) ${title}` : title;
  if (document.title !== counted) document.title = counted;
  document.body.classList.toggle("has-next", elsewhere > 0 && document.getElementById("next-match") !== null);
}

setTitle();
addEventListener("live:pushed", setTitle);
