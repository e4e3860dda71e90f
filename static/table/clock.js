// A phone's own clock may be minutes out, so time is counted from the server's last word.

let stamp;
let offset;

function set() {
  const newest = Number(document.getElementById("turn").dataset.now);
  if (newest !== stamp) [stamp, offset] = [newest, newest - Date.now()];
}

set();
addEventListener("live:pushed", set);

window.serverNow = () => Date.now() + offset;

window.formatTime = (milliseconds) => {
  const seconds = Math.max(0, Math.ceil(milliseconds / 1000));
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
};
