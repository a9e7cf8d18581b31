const DOUBLE_TAP = { ms: 300, pixels: 20 };

// A tap within `redrawing` changes the page, so the second of a double tap would land on something else.
export function ignoreSecondTaps(redrawing) {
  let touch, before, redrawn;
  const quick = () =>
    touch?.pointerType === "touch" &&
    before &&
    touch.timeStamp - before.timeStamp < DOUBLE_TAP.ms &&
    Math.hypot(touch.clientX - before.clientX, touch.clientY - before.clientY) < DOUBLE_TAP.pixels;
  document.addEventListener("pointerdown", (event) => ([before, touch] = [touch, event]), true);
  document.addEventListener(
    "click",
    (event) => {
      if (redrawn && (event.detail > 1 || (event.detail && quick()))) {
        event.preventDefault();
        event.stopPropagation();
      } else redrawn = Boolean(event.target.closest(redrawing));
    },
    true,
  );
}
