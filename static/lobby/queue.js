// To hold this page's socket is to be in the queue. It runs before that socket is first opened.

const live = document.getElementById("live");
live.dataset.socket += `&place=${encodeURIComponent(document.getElementById("queue").dataset.place)}`;

// Whoever comes by Back has not asked for a rated match, so the page takes an ordinary socket.
function stayOut() {
  live.dataset.socket = live.dataset.socket.replace(/^[^?]*/, "/ws/page/");
  document.getElementById("queue").replaceWith(document.getElementById("came-back").content.cloneNode(true));
}

// Safari 15.0 has only the older of the two ways to ask.
const arrival = performance.getEntriesByType("navigation")[0];
if (arrival ? arrival.type === "back_forward" : performance.navigation.type === 2) stayOut();
addEventListener("pageshow", ({ persisted }) => persisted && stayOut());

// Goes to the match once there is one. With `replace`, Back leads past this page.
addEventListener("live:pushed", function follow() {
  // That card says why, so no alert need say that the page is disconnected.
  document.body.classList.toggle("out-of-queue", document.getElementById("queue").matches(".out"));
  const link = document.getElementById("paired");
  if (link) {
    removeEventListener("live:pushed", follow);
    location.replace(link.href);
  }
});
