// Puts on the page what the server sends.

const shown = {};

// An element with `data-line` is a whole line. If that is as it was, a stub stands in for it,
// since parsing and comparing all of a table would cost a cheap phone several frames.
const stub = (line) => line.replace(/^<(\w+) (id="[^"]+") data-line.*/, "<$1 $2 data-same></$1>");

// What games/web/live/patches.py makes: new lines, and runs of old ones.
function patched([part, ...patches]) {
  const old = shown[part];
  const pieces = (kept) =>
    patches.map((patch, n) => {
      const steps = patch || [[0, old[n].length]];
      return steps.flatMap((step) => (Array.isArray(step) ? old[n].slice(step[0], step[0] + step[1]).map(kept) : step));
    });
  shown[part] = pieces((line) => line);
  // With a space between them, one more such line would have all that follow taken out and put back.
  return pieces(stub).map((piece) => piece.join("\n")).join("").replace(/\s+(?=<\w+ id="[^"]+" data-(line|same))/g, "");
}

// A lighter `morph` for a live table, which htmx then does not search for attributes.
// It is no swap style of its own, which a page from before an upgrade would not know.
htmx.defineExtension("patch", {
  handleSwap(style, target, fragment) {
    if (style !== "morph" || !target.matches("#table[data-revision]")) return false;
    // What is in motion over a board is not the server's to remove.
    const differs = (old, fresh) => old.id !== "motion" && !fresh.hasAttribute?.("data-same") && !old.isEqualNode(fresh);
    Idiomorph.morph(target, fragment.children, { callbacks: { beforeNodeMorphed: differs } });
    return true;
  },
});

addEventListener("live:heard", ({ detail: text }) => {
  dispatchEvent(new Event("live:pushing"));
  if (!text.startsWith("<!--")) {
    // Each part names its own place, by `hx-swap-oob`, so the target is left alone.
    htmx.swap("#post", text.startsWith("[") ? patched(JSON.parse(text)) : text, { swapStyle: "none" });
  }
  dispatchEvent(new Event("live:pushed"));
});
