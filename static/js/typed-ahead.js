// Keys pressed while a page is on its way are lost, and what follows them would be saved as a wrong
// score, or for the wrong table. So a page with a .typed-ahead-notice ignores keys until Esc or a click.
// Like site.js, this script is not deferred.
"use strict";

{
  const TYPED_AHEAD = "typed-ahead"; // a class of the page, and a key in the tab's storage
  const classes = document.documentElement.classList;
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

  arrive();
  addEventListener("pageshow", ({ persisted }) => persisted && arrive());
  addEventListener("submit", (event) => (leaving ||= !event.defaultPrevented));
  // Later, since another listener may yet ask whether to stay.
  addEventListener("beforeunload", (event) => setTimeout(() => (leaving = !event.defaultPrevented)));
  addEventListener("pointerdown", acceptKeys);
  addEventListener(
    "keydown",
    (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey || /^F\d+$/.test(event.key)) return;
      const isCharacter = /^\S$/u.test(event.key);
      if (isCharacter && leaving) passOn(true);
      else if (isCharacter && classes.contains("loading") && event.target === document.body) classes.add(TYPED_AHEAD);
      const ignoring = leaving || classes.contains(TYPED_AHEAD);
      if (!ignoring || !document.querySelector(".typed-ahead-notice")) return;
      event.stopPropagation();
      if (event.key === "Escape") acceptKeys();
      else event.preventDefault();
    },
    true,
  );
}
