// Sounds, made on the spot from a few notes each.

// Each note is [hertz, start in seconds, length in seconds, and the hertz that it slides to, if any].
const TUNES = {
  roll: { wave: "square", volume: 0.04, notes: [[190, 0, 0.03], [250, 0.07, 0.03], [160, 0.15, 0.03], [230, 0.25, 0.03], [180, 0.38, 0.05]] },
  hop: { wave: "triangle", volume: 0.22, notes: [[440, 0, 0.05, 300]] },
  capture: { wave: "triangle", volume: 0.25, notes: [[150, 0, 0.12, 60], [1400, 0.08, 0.5, 280]] },
  home: { wave: "sine", volume: 0.2, notes: [[784, 0, 0.3], [988, 0.12, 0.3], [1319, 0.24, 0.5]] },
  turn: { wave: "sine", volume: 0.15, notes: [[880, 0.35, 0.12], [1175, 0.45, 0.25]] },
  hurry: { wave: "square", volume: 0.08, notes: [[988, 0, 0.15], [988, 0.25, 0.15], [988, 0.5, 0.15], [988, 0.75, 0.5]] },
  end: { wave: "triangle", volume: 0.2, notes: [[523, 0.9, 0.15], [659, 1.05, 0.15], [784, 1.2, 0.15], [659, 1.35, 0.15], [1047, 1.5, 0.7]] },
};
const SEMITONE = 2 ** (1 / 12);

const mute = document.getElementById("mute");
let audio;

// Of the tabs that show one table, only the one that was last used is heard. Storage says which,
// since plain HTTP has no locks.
const VOICE = `voice ${location.pathname}`;
const tab = String(Math.random());
const hasVoice = () => deviceStorage.get(VOICE) === tab;
const takeVoice = () => audio?.state === "running" && deviceStorage.set(VOICE, tab);
for (const type of ["focus", "visibilitychange"]) addEventListener(type, () => document.hidden || takeVoice());
for (const type of ["pagehide", "freeze"]) addEventListener(type, () => hasVoice() && deviceStorage.set(VOICE, ""), true);

// Browsers allow sound only once the page has been touched.
function wake() {
  if (!window.AudioContext) return;
  audio ??= new AudioContext();
  audio.resume().then(takeVoice);
}
if (navigator.userActivation?.hasBeenActive) wake();
for (const type of ["click", "keyup"]) addEventListener(type, wake);

function play(name, after = 0, pitch = 1) {
  if (!deviceStorage.get(VOICE)) takeVoice();
  if (!TUNES[name] || !hasVoice() || audio.state !== "running" || mute.matches("[aria-pressed=true]")) return;
  const { wave, volume, notes } = TUNES[name];
  for (const [hertz, delay, length, slide = hertz] of notes) {
    const start = audio.currentTime + after + delay;
    const tone = new OscillatorNode(audio, { type: wave });
    tone.frequency.setValueAtTime(hertz * pitch, start).exponentialRampToValueAtTime(slide * pitch, start + length);
    const fade = new GainNode(audio, { gain: 0 });
    fade.gain.setValueAtTime(volume, start).exponentialRampToValueAtTime(0.001, start + length);
    tone.connect(fade).connect(audio.destination);
    tone.start(start);
    tone.stop(start + length);
  }
}

addEventListener("pawn:moving", ({ detail: { cue, arrival, hops } }) => {
  for (let hop = 1; hop <= hops; hop++) play("hop", (arrival * hop) / hops / 1000, SEMITONE ** hop);
  play(cue, arrival / 1000);
});

addEventListener("table:hurry", () => play("hurry"));
addEventListener("table:asked", () => play("turn"));

addEventListener("table:changed", ({ detail: { before, after } }) => {
  if (after.winner && !before.winner) play("end");
  if (after.rolls !== before.rolls) play("roll");
  if (after.myTurn && !before.myTurn) play("turn");
});
