// A scanned badge checks its holder in at once. Back and Reload do not, or they would cancel an undo.
"use strict";

{
  const form = document.querySelector("[data-send-at-once]");
  const [opened] = performance.getEntriesByType("navigation");
  const isNew = opened ? opened.type === "navigate" : performance.navigation.type === 0;
  // A browser may load a page that nobody has opened yet.
  const send = () => {
    if (document.hidden) document.addEventListener("visibilitychange", send, { once: true });
    else form.submit();
  };
  if (form && isNew) send();
}
