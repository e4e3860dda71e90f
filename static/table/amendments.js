// The rules in full lie outside the pushed table, so a change of them needs the page afresh.

const count = () => document.querySelector("[data-amendments]")?.dataset.amendments;
const loaded = count();

addEventListener("live:pushed", () => {
  if (count() && count() !== loaded) location.reload();
});
