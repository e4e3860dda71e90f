// Filling a seat or choosing a color loads the page again, which must not shut the fold in use.

for (const id of ["fill", "more"]) {
  const [fold, key] = [document.getElementById(id), `${id} is open at`];
  if (fold && deviceStorage.get(key) === location.pathname) fold.open = true;
  fold?.addEventListener("toggle", () => deviceStorage.set(key, fold.open ? location.pathname : ""));
}
