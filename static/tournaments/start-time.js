// The start time is typed in the organiser's own zone, and sent with that zone's offset.

const [start, offset, zone] = ["id_starts_at", "id_utc_offset", "zone"].map((id) => document.getElementById(id));

function onTheClock(moment) {
  return new Date(moment - moment.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

if (start) {
  // A stored time comes in UTC. One sent back with an error comes as it was typed, with its offset.
  const stored = start.defaultValue && !offset.value ? new Date(`${start.defaultValue}Z`) : null;
  if (stored) start.defaultValue = onTheClock(stored);

  start.addEventListener("input", () => start.setCustomValidity(""));
  start.form.addEventListener("submit", (event) => {
    // A stored time is kept as it is, since the clocks show an hour twice when they go back.
    const moment = stored && start.value === start.defaultValue ? stored : new Date(start.value);
    const isTime = !Number.isNaN(moment.getTime());
    offset.value = isTime ? -moment.getTimezoneOffset() : "";
    // `Date` moves a time that the clocks skip to one that they show.
    const isSkipped = isTime && moment.toTimeString().slice(0, 5) !== start.value.slice(-5);
    start.setCustomValidity(isSkipped ? zone.dataset.skipped : "");
    // Half a time would be sent as none, which means a start by hand.
    if (!start.reportValidity()) event.preventDefault();
  });
  document.getElementById("id_zone").value = Intl.DateTimeFormat().resolvedOptions().timeZone;
  zone.hidden = true; // it says that the time is in UTC
}
