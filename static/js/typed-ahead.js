// Keys pressed while a page is on its way are lost, and what follows them would be saved as a wrong
// score, or for the wrong table. So a page that takes scores ignores keys until Esc or a click.
// This script is put into the page itself, since keys do not wait for a file.
"use strict";

{
  // A browser may drop keys unseen until it has drawn the page. A key this soon after may follow one of them.
  const REACTION_MS = 300;
  // A class of the page, and a key in the tab's storage.
  const TYPED_AHEAD = "typed-ahead";
  // A class of the page, until someone can have seen a box to type in.
  const TOO_SOON = "too-soon";
  const classes = document.documentElement.classList;
  const takesScores = classes.contains("takes-scores");
  let leaving = false;

  // Tells the next page whether keys were lost, and returns what it would have been told before.
  const passOn = (lostKeys) => {
    try {
      const before = sessionStorage.getItem(TYPED_AHEAD) === "true";
      sessionStorage.setItem(TYPED_AHEAD, lostKeys);
      return before;
    } catch {
      return false;
    }
  };
  const arrive = () => {
    leaving = false;
    classes.toggle(TYPED_AHEAD, passOn(false));
  };
  const acceptKeys = () => {
    leaving = false;
    passOn(false);
    classes.remove(TYPED_AHEAD);
  };

  const seen = () => classes.remove(TOO_SOON);
  const afterReaction = () => requestAnimationFrame(() => setTimeout(seen, REACTION_MS));

  arrive();
  classes.add(TOO_SOON);
  addEventListener("DOMContentLoaded", afterReaction);
  addEventListener("focusin", ({ target }) => target.matches("input") && afterReaction());
  addEventListener("pointerdown", ({ target }) => target.matches("input") && seen());
  addEventListener("pageshow", ({ persisted }) => persisted && arrive());
  addEventListener("submit", (event) => (leaving ||= !event.defaultPrevented));
  // Later, since another listener may yet ask whether to stay.
  addEventListener("beforeunload", (event) => setTimeout(() => (leaving = !event.defaultPrevented)));
  addEventListener("pointerdown", acceptKeys);
  addEventListener(
    "keydown",
    (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey || /^F\d+$/.test(event.key)) return;
      if (/^\S$/u.test(event.key)) {
        if (leaving) passOn(true);
        else if (classes.contains(TOO_SOON)) classes.add(TYPED_AHEAD);
      }
      // On any page, a score must not be added to the table's number that was just sent.
      const ignored = leaving ? takesScores || event.target.inputMode : takesScores && classes.contains(TYPED_AHEAD);
      if (!ignored) return;
      event.stopPropagation();
      if (event.key === "Escape") acceptKeys();
      else event.preventDefault();
    },
    true,
  );
}
