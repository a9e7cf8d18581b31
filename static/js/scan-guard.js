// A USB scanner ends with Enter, which would send whichever form has the focus.
import { endsScan, removeScanFrom } from "./scanner.js";

const notice = document.getElementById("stray-scan");

document.addEventListener("keydown", (event) => {
  if (!endsScan(event)) return;
  event.preventDefault();
  removeScanFrom(event.target);
  notice.hidden = false;
  notice.scrollIntoView({ block: "nearest" });
});
