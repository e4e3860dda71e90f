// Checks a match's rolls in the browser, as games/matches/proof.py does offline.

const recall = (what, code) => deviceStorage.get(`${what} ${code}`);

// A commitment proves something only to one who saw it before the secret, and a seed to its sender.
const live = document.getElementById("dice")?.dataset;

function noteFirst(what, value) {
  if (value && !recall(what, live.code)) deviceStorage.set(`${what} ${live.code}`, value);
}

function showSeed() {
  const line = document.querySelector("[open] > .own-seed");
  const seed = line && recall("seed", live.code);
  if (seed) [line.hidden, line.lastElementChild.textContent] = [false, seed];
}

if (live) {
  noteFirst("commitment", live.commitment);
  addEventListener("live:sent", ({ detail }) => noteFirst("seed", detail.seed));
  for (const type of ["live:pushed", "toggle"]) addEventListener(type, showSeed, { capture: true });
}

// Returns the names of the sentences to show, and the figures that go into them.
function check({ dice, events }, sha256, commitment, code) {
  const noted = recall("commitment", code);
  if (noted && noted !== commitment) return [["swapped"]];
  const secret = Uint8Array.from(dice.secret.match(/../g), (byte) => parseInt(byte, 16));
  if (sha256(secret) !== commitment) return [["secret"]];

  const seeds = new Map();
  let rolls = 0;
  for (const [index, { type, color, die, seed }] of events.entries()) {
    const entry = index + 1;
    if (seed) {
      const allowed = type === "roll" && !seeds.has(color) && /^[0-9a-f]{32}$/.test(seed);
      if (!allowed) return [["seed"], { entry }];
      seeds.set(color, seed);
    }
    if (type !== "roll") continue;
    const digest = sha256.hmac(secret, [rolls++, ...seeds.values()].join(":"));
    const due = Number(BigInt(`0x${digest}`) % 6n) + 1;
    if (die !== due) return [["roll"], { entry, logged: die, due }];
  }
  // A missing seed accuses nobody: the player's first roll may have come from another device.
  const seeded = [...seeds.values()].includes(recall("seed", code));
  return [["passed", noted && "witnessed", seeded && "seeded"], { rolls }];
}

function tell(verdicts, figures) {
  for (const line of document.querySelectorAll("[data-verdict]")) {
    line.hidden = !verdicts.includes(line.dataset.verdict);
    if (line.hidden) continue;
    line.dataset.text ??= line.textContent;
    line.textContent = line.dataset.text.replace(/{(\w+)}/g, (_, name) => figures[name]);
  }
}

addEventListener("click", async ({ target }) => {
  if (target.id !== "check-dice") return;
  const { code, commitment, record } = target.dataset;
  tell([]);
  // A library, because browsers hide `crypto.subtle` on a plain-HTTP address.
  const fetched = [fetch(record).then((response) => response.json()), import("../vendor/js-sha256/sha256.min.js")];
  const [match, library] = await Promise.all(fetched).catch(() => []);
  if (!match) tell(["unreachable"]);
  else tell(...check(match, library.sha256, commitment, code));
});
