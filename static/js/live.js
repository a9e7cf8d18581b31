// Polling for the parts of a page that update themselves: `#live`, and small ones such as a verdict.
import "./chosen.js";
import { redraw } from "./redraw.js";

const READING_MS = 4000;
export const REFUSALS = { 401: "signed-out", 403: "no-right", 404: "gone" };

const live = document.getElementById("live");
const firstRights = live?.dataset.rights.split(" ").filter(Boolean) ?? [];
const messagesRead = new Promise((resolve) => setTimeout(resolve, READING_MS));
let pausedUntil = 0; // by `performance.now`, since the device's clock can change

export function showProblem(problem) {
  for (const notice of document.querySelectorAll("[data-problem]")) {
    notice.hidden = notice.dataset.problem !== problem;
  }
}

async function dropOutdatedMessages() {
  await messagesRead;
  for (const message of document.querySelectorAll("[data-until-change]")) message.remove();
}

// A hidden tab does not poll, unless it may have to sound. Nor does one that has been told to wait.
document.addEventListener("htmx:beforeRequest", (event) => {
  const resting = document.hidden && !live?.hasAttribute("data-polls-hidden");
  if (resting || performance.now() < pausedUntil) event.preventDefault();
});

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  pausedUntil = performance.now() + 1000 * (Number(detail.xhr.getResponseHeader("Retry-After")) || 0);
});

document.addEventListener("visibilitychange", () => {
  if (live) window.htmx.trigger(live, "poll");
});

document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.elt === live) detail.headers["X-Seen"] = live.dataset.seen;
});

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.xhr.status in REFUSALS) detail.isError = false; // the page says so itself
  if (detail.target !== live || detail.xhr.status !== 200) return;
  detail.shouldSwap = false;
  // Do not redraw in the middle of a click. The next poll brings the same update.
  if (live.querySelector("a:active, button:active, summary:active")) return;
  const page = new DOMParser().parseFromString(detail.serverResponse, "text/html");
  const fresh = page.getElementById("live");
  if (!fresh) return location.replace(detail.xhr.responseURL);
  if (fresh.dataset.seen !== live.dataset.seen) dropOutdatedMessages();
  document.title = page.title;
  redraw(live, fresh);
  window.htmx.process(live);
  document.dispatchEvent(new Event("live:redrawn"));
});

// Polling continues after a refusal, so the page comes back once its reader has signed in again.
document.addEventListener("htmx:afterRequest", ({ detail: { elt, xhr } }) => {
  if (live && elt !== live) return;
  const refusal = REFUSALS[xhr.status];
  if (!refusal && (xhr.status === 0 || xhr.status >= 400)) {
    if (!elt.hidden) showProblem("offline");
    return;
  }
  elt.hidden = Boolean(refusal);
  if (refusal) dropOutdatedMessages();
  if (refusal || !live) return showProblem(refusal);
  const rights = xhr.getResponseHeader("X-Rights") ?? "";
  if (rights !== live.dataset.rights) live.dataset.seen = "";
  showProblem(firstRights.every((right) => rights.split(" ").includes(right)) ? "" : "fewer-rights");
});
