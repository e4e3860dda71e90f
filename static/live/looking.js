// Says whether someone is looking at the page, since only that spares them its alerts and notices.

const LOOK_MS = 5000;
const FORGOTTEN_MS = 300000;

let touchedAt = Date.now();

function sayIfLooking() {
  connection.mention({ action: "look", looking: !document.hidden && Date.now() - touchedAt < FORGOTTEN_MS });
}

for (const type of ["pointerdown", "pointermove", "keydown", "visibilitychange"]) {
  addEventListener(type, () => (touchedAt = Date.now()), { capture: true });
}
for (const type of ["live:opened", "visibilitychange"]) addEventListener(type, sayIfLooking);
setInterval(() => document.hidden || sayIfLooking(), LOOK_MS);
