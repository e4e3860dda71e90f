// The rules in full and the board's shapes lie outside the pushed table, so a change of its terms
// needs the page afresh.

const terms = () => document.getElementById("table").dataset.terms;
const loaded = terms();

addEventListener("live:pushed", () => {
  if (terms() !== loaded) location.reload();
});
