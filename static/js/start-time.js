// The start time is typed in the organiser's own zone, and sent with that zone's offset.

const [start, offset, zone] = ["id_starts_at", "id_utc_offset", "zone"].map((id) => document.getElementById(id));

function noteOffset() {
  offset.value = -new Date(start.value || Date.now()).getTimezoneOffset();
}

if (start) {
  // A stored time comes in UTC. One sent back with an error comes as it was typed, with its offset.
  if (start.value && !offset.value) {
    const moment = new Date(`${start.value}Z`);
    start.value = new Date(moment - moment.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
  }
  noteOffset();
  start.form.addEventListener("submit", (event) => {
    noteOffset();
    // Half a time would be sent as none, which means a start by hand.
    if (!start.reportValidity()) event.preventDefault();
  });
  zone.textContent = zone.dataset.local;
}
