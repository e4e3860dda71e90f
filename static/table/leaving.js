// The dialog for leaving, or only for resigning. It is pushed with the table, so its seats are always up to date.

const byId = (id) => document.getElementById(id);

// Focus would go back to Resign, and Space would ask again where the player means to roll.
const focusControls = () => (byId("roll") ?? byId("controls"))?.focus({ preventScroll: true });

// Safari before 15.4 has no dialogs. There, the styles show one that is marked as open.
function ask(dialog) {
  if (dialog.showModal) return dialog.showModal();
  dialog.setAttribute("open", "");
  byId("keep-playing").focus();
}

function dismiss(dialog) {
  if (dialog.close) return dialog.close();
  dialog.removeAttribute("open");
  focusControls();
}

// These buttons have a form only for a page without scripts, or one whose scripts were yet to come.
addEventListener("click", (event) => {
  const [button, dialog] = [event.target.closest("[form=to-leaving]"), byId("leaving")];
  if (!button) return;
  event.preventDefault();
  if (dialog) (button.id === "keep-playing" ? dismiss : ask)(dialog);
});
if (location.hash === "#leaving") {
  location.replace("#top");
  if (byId("leaving")) ask(byId("leaving"));
}
addEventListener("submit", ({ submitter }) => submitter?.closest("#leaving") && dismiss(byId("leaving")));
addEventListener("close", focusControls, { capture: true });
