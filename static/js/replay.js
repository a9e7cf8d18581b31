// Steps through a replay without leaving the page. The URL always holds the current move.
//
// A public copy has no server to ask, so a script before this one sets `copiedFrames`: every
// distinct line of HTML, and for each move the numbers of its lines.
"use strict";

const STEPS = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };
const frames = new Map();
const frame = () => document.getElementById("frame");
let wanted = Number(frame().dataset.move);

async function fetchFrame(move, address) {
  const copied = window.copiedFrames;
  const html = copied ? copied.moves[move].map((line) => copied.lines[line]).join("\n") : await (await fetch(address)).text();
  const page = new DOMParser().parseFromString(html, "text/html");
  const found = page.getElementById("frame");
  if (!found) throw new Error(`no replay at ${address}`);
  return found;
}

async function show(move) {
  move = wanted = Math.max(0, Math.min(Number(frame().dataset.moves), move));
  const address = `?move=${move}`;
  const offline = document.getElementById("offline");
  try {
    if (!frames.has(move)) frames.set(move, await fetchFrame(move, address));
  } catch {
    if (offline) offline.hidden = false;
    wanted = Number(frame().dataset.move);
    return;
  }
  if (move !== wanted) return; // another move was requested meanwhile
  if (offline) offline.hidden = true;
  const focused = frame().contains(document.activeElement) && document.activeElement.id;
  frame().replaceWith(frames.get(move).cloneNode(true));
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  document.getElementById("announced").textContent = document.getElementById("caption").textContent;
  for (const link of document.querySelectorAll(".move-list a")) {
    link.setAttribute("aria-current", link.search === address);
  }
  scrollToCurrentMove();
  try {
    history.replaceState(null, "", address);
  } catch {
    // Some browsers refuse this for a page that was opened from a folder.
  }
}

function scrollToCurrentMove() {
  const link = document.querySelector('.move-list [aria-current="true"]');
  const list = link?.closest(".move-list");
  if (list) list.scrollTop = link.offsetTop - list.clientHeight / 2;
}
scrollToCurrentMove();

const linkedMove = location.search.match(/^\?move=(\d+)$/);
if (window.copiedFrames && linkedMove) show(Number(linkedMove[1]));

document.addEventListener("keydown", (event) => {
  const ignored = event.altKey || event.ctrlKey || event.metaKey || event.target.matches("input, select, textarea");
  if (ignored || !(event.key in STEPS)) return;
  event.preventDefault();
  show(wanted + STEPS[event.key]);
});

document.addEventListener("click", (event) => {
  const address = event.target.closest("a[href^='?move=']")?.getAttribute("href");
  if (!address || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  show(Number(address.split("=")[1]));
  frame().scrollIntoView({ block: "nearest" });
});
