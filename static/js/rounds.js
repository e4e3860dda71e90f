// A tournament's call must reach a player who is looking elsewhere, and then lead to the match.

const plainTitle = document.title;
let summoned = false;
let seated = false;

// Browsers allow this only once the page has been touched.
function ring() {
  if (!navigator.userActivation?.hasBeenActive || localStorage.mute === "true") return;
  navigator.vibrate?.(300);
  const audio = new AudioContext();
  const tone = new OscillatorNode(audio, { frequency: 880 });
  tone.connect(new GainNode(audio, { gain: 0.15 })).connect(audio.destination);
  tone.start();
  tone.stop(0.4);
  tone.onended = () => audio.close();
}

function look() {
  const summons = document.querySelector("[data-summons]")?.dataset.summons;
  if (summons && !summoned) ring();
  if (summons || summoned) document.title = summons ? `● ${summons} · Ludo` : plainTitle;
  summoned = Boolean(summons);

  // One who has come back from the match stays, and so does one who is playing another.
  const match = document.querySelector("[data-fixture]");
  if (match && seated && !document.querySelector(".table.in-play")) location.assign(match.href);
  seated = Boolean(document.querySelector("[data-seated]"));
}

look();
addEventListener("htmx:wsAfterMessage", look);
