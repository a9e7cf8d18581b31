// A USB scanner ends with Enter, which would press whichever button or send whichever form has the focus.
import { endsScan, removeScanFrom } from "./scanner.js";

const notice = Object.assign(document.createElement("p"), { id: "stray-scan", className: "notice warning" });
notice.textContent = document.querySelector("[data-stray-scan]").dataset.strayScan;
notice.setAttribute("role", "alert");

// While capturing, so that no other script acts on that Enter either.
document.addEventListener(
  "keydown",
  (event) => {
    if (!endsScan(event)) return;
    event.preventDefault();
    event.stopPropagation();
    removeScanFrom(event.target);
    (document.querySelector("main") ?? document.body).prepend(notice);
    notice.scrollIntoView({ block: "nearest" });
  },
  true,
);
