// For a player who is looking elsewhere, the tab's title says what waits for them.

const { site } = document.querySelector("title").dataset;
const plain = document.title.replace(/^\(\d+\) /, "");

// The worker closes those that are no longer true, such as of a turn that has been played.
const tidyAlerts = () => navigator.serviceWorker?.ready.then(({ active }) => active.postMessage(0));

function setTitle() {
  const myTurn = document.querySelector(".table.my-turn")?.dataset.title;
  const urgent = document.querySelector("[data-summons]")?.dataset.summons ?? myTurn;
  const elsewhere = Number(document.getElementById("counts")?.dataset.turns ?? 0);
  const turns = elsewhere + (myTurn ? 1 : 0);
  const title = urgent ? `● ${urgent} · ${site}` : plain;
  const counted = turns ? `(${turns}) ${title}` : title;
  if (document.title !== counted) {
    document.title = counted;
    tidyAlerts();
  }
  document.body.classList.toggle("has-next", elsewhere > 0 && document.getElementById("next-match") !== null);
}

setTitle();
addEventListener("live:pushed", setTitle);
for (const type of ["live:opened", "visibilitychange"]) addEventListener(type, tidyAlerts);
