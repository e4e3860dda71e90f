// A tournament's call must reach a player who is looking elsewhere, and then lead to the match.

const TABLES_REMEMBERED = 10;
const RING_MS = 3000;

let summoned = false;
let leaving = false;

// A browser may deny its storage. The call then rings, and waits to be tapped.
const canRemember = deviceStorage.set("tablesShown", deviceStorage.get("tablesShown") ?? "[]");

// Browsers allow this only once the page has been touched. Older ones do not say whether it has.
function ring() {
  if (navigator.userActivation?.hasBeenActive === false || deviceStorage.get("mute") === "true") return;
  if (Date.now() - deviceStorage.get("rangAt") < RING_MS) return; // in another tab
  deviceStorage.set("rangAt", Date.now());
  navigator.vibrate?.(300);
  if (!window.AudioContext) return;
  const audio = new AudioContext();
  const tone = new OscillatorNode(audio, { frequency: 880 });
  tone.connect(new GainNode(audio, { gain: 0.15 })).connect(audio.destination);
  tone.start();
  tone.stop(0.4);
  tone.onended = () => audio.close();
}

function announceCall() {
  const summons = document.querySelector("[data-summons]")?.dataset.summons;
  if (summons && !summoned) ring();
  summoned = Boolean(summons);
}

// A match may start between two pages, so what counts is whether this browser has shown it yet.
// One who has come back from the match stays, and so does one who is playing another.
function openMatch() {
  if (!canRemember) return;
  const shown = JSON.parse(deviceStorage.get("tablesShown") ?? "[]");
  if (document.querySelector(".table.in-play")) {
    // A tab in the background must not keep the one in front from opening it.
    if (document.hidden || shown.includes(location.pathname)) return;
    deviceStorage.set("tablesShown", JSON.stringify([location.pathname, ...shown].slice(0, TABLES_REMEMBERED)));
    return;
  }
  const match = [...document.querySelectorAll("[data-fixture]")].find((link) => !shown.includes(link.pathname));
  if (match && !leaving) {
    leaving = true;
    location.assign(match.href);
  }
}

function look() {
  announceCall();
  openMatch();
}

look();
addEventListener("live:pushed", look);
document.addEventListener("visibilitychange", look);
addEventListener("pagehide", () => (leaving = false));
