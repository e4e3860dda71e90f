// Shows the banner for the site's notice until it is tapped, and again only when the notice changes.

const KEY = "notice read";

const banner = document.getElementById("new-notice");
const notice = document.getElementById("site-notice").textContent;

banner.hidden = deviceStorage.get(KEY) === notice;
banner.addEventListener("click", () => {
  deviceStorage.set(KEY, notice);
  banner.hidden = true;
});
