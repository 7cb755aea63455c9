// A double tap must count once, and its second half must not land on the next screen.
// So for a moment after a tap, an invisible cover lies over whatever was tapped.
const shield = (() => {
  const MOMENT = 350;
  const cover = Object.assign(document.createElement("div"), { id: "shield", hidden: true });
  let timer;
  document.body.append(cover);
  cover.addEventListener("mousedown", (event) => event.preventDefault());

  function shield(element, time = MOMENT) {
    const box = element.getBoundingClientRect();
    for (const side of ["top", "left", "width", "height"]) cover.style[side] = `${box[side]}px`;
    cover.hidden = false;
    clearTimeout(timer);
    timer = setTimeout(() => (cover.hidden = true), time);
  }

  on("click", (event) => {
    const tapped = event.target.closest("a, button");
    if (tapped && event.detail && !tapped.closest("#keypad")) shield(tapped);
  }, true);
  // "Play again" arrives where Next was, under a thumb that may still be tapping.
  let fromSheet;
  on("leaving", ({ detail: cause }) => (fromSheet = cause && $("#sheet")));
  on("screen", ({ detail: { isNew, cause } }) => {
    if (isNew && fromSheet && $("#s-finished")) shield($(".dock"), cause === "move" ? 1000 : 2500);
  });
  return shield;
})();
