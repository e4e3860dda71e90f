// The words that a box cuts off. It goes by their ink, since a tall script reaches beyond its line.
// A name may end in "…".
() => {
  const pen = document.createElement("canvas").getContext("2d");
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const found = document.documentElement.scrollWidth > innerWidth ? ["the page is too wide"] : [];
  for (let text; (text = texts.nextNode()); ) {
    const parent = text.parentElement;
    if (!parent.checkVisibility() || parent.closest(".unseen, .lobby:has(.open-matches) > h1, svg, .handle, .brand, .some")) continue;
    const { fontWeight, fontSize, fontFamily } = getComputedStyle(parent);
    if (fontSize === "0px") continue;
    pen.font = `${fontWeight} ${fontSize} ${fontFamily}`;
    const mayBeCut = parent.closest(".seat > b, .around b, .named > span, .brief b, .roster b, .name, .facts .hint, .call span");
    for (const word of text.data.matchAll(/[\p{L}\p{M}]+/gu)) {
      const range = new Range();
      range.setStart(text, word.index);
      range.setEnd(text, word.index + word[0].length);
      const [line, ink] = [range.getClientRects()[0], pen.measureText(word[0])];
      if (!line) continue;
      if (range.getClientRects().length > 1 && parent.closest("button, .button, nav")) found.push(`${word[0]}: split`);
      const base = line.top + ink.fontBoundingBoxAscent;
      const [top, foot] = [base - ink.actualBoundingBoxAscent, base + ink.actualBoundingBoxDescent];
      for (let box = parent; box !== document.body; box = box.parentElement) {
        if (!/hidden|clip/.test(getComputedStyle(box).overflow)) continue;
        const edge = box.getBoundingClientRect();
        const across = mayBeCut ? 0 : Math.max(edge.left - line.left, line.right - edge.right);
        const lost = Math.max(edge.top - top, foot - edge.bottom, across);
        if (lost > 1.5 && edge.width > 1) {
          found.push(`${word[0]}: ${Math.round(lost)} px by ${box.className || box.tagName}`);
        }
      }
    }
  }
  return found;
}
