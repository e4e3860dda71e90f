// For a player who is looking elsewhere: a buzz, and a screen that stays on.

const BUZZ_MS = [60, 60, 60];

const vibrate = document.getElementById("vibrate");
let wakeLock = null;

// Plain HTTP has no wake lock, and a browser may refuse one, as on a low battery.
// Safari gives one only on a tap, so a refusal is not final.
function holdScreen() {
  const wanted = !document.hidden && document.querySelector(".table.in-play");
  if (wanted) {
    wakeLock ??= navigator.wakeLock?.request("screen").catch(() => (wakeLock = null));
  } else {
    wakeLock?.then((lock) => lock?.release());
    wakeLock = null;
  }
}

function buzz() {
  if (vibrate.matches("[aria-pressed=true]") && navigator.userActivation?.hasBeenActive !== false) navigator.vibrate?.(BUZZ_MS);
}

addEventListener("table:changed", ({ detail: { before, after } }) => {
  if (after.hand !== before.hand || after.status !== before.status) holdScreen();
  if (after.myTurn && !before.myTurn) buzz();
});
for (const type of ["table:hurry", "table:asked"]) addEventListener(type, buzz);
document.addEventListener("visibilitychange", holdScreen);
addEventListener("click", holdScreen);

vibrate.hidden = !navigator.vibrate;
holdScreen();
