document.getElementById("copy")?.addEventListener("click", ({ target }) => {
  const link = document.getElementById("invitation-link");
  getSelection().selectAllChildren(link);
  // `navigator.clipboard` is missing on a plain-HTTP address.
  if (document.execCommand("copy")) target.textContent = target.dataset.done;
  else link.parentNode.classList.remove("unseen");
});

const share = document.getElementById("share");
if (share && navigator.share) {
  share.hidden = false;
  share.addEventListener("click", () => {
    const url = document.getElementById("invitation-link").href;
    // It also fails when the sheet is just closed. The other ways are in view.
    navigator.share({ text: share.dataset.words, url }).catch(() => {});
  });
}
