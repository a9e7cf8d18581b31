// Keeps the front desk's box ready. A page load would lose the first keys of the next scan, so
// forms with data-desk are sent in the background, one after another.
import { endsScan, removeScanFrom, takeKeys } from "./scanner.js";

const WAIT = 200;
const RETRY = 2000;
const TIMEOUT = 10000;
const LONGEST_SEARCH = 30;

const form = document.getElementById("scan");
const box = form.elements.q;
const unsent = document.getElementById("unsent");
const unrecorded = document.getElementById("unrecorded");
const outcome = document.getElementById("outcome");
const queue = [];
let timer;
let search;

const pause = (time) => new Promise((resolve) => setTimeout(resolve, time));
const choices = () => [...outcome.querySelectorAll("[data-choice]")];

// Money may have changed hands, so a payment that was begun must not vanish with the next scan.
function keepUnrecordedPayment() {
  const notice = outcome.querySelector("[data-unrecorded]");
  const fields = [...outcome.querySelectorAll(".pay input")];
  if (!notice || !fields.some((field) => field.checked || field.value !== field.defaultValue)) return;
  unrecorded.querySelector(`[data-unrecorded="${notice.dataset.unrecorded}"]`)?.remove();
  unrecorded.appendChild(notice).hidden = false;
}

// Returns false if the answer is another page, such as the one for signing in.
function show(text, url, keepMessages) {
  const page = new DOMParser().parseFromString(text, "text/html");
  const fresh = page.getElementById("outcome");
  if (!fresh) return false;
  keepUnrecordedPayment();
  // What the page was loaded with, such as "Nothing is owed", is about the person before.
  for (const notice of document.querySelectorAll("main > .notice:not(#unsent)")) notice.remove();
  const earlier = keepMessages ? [...outcome.querySelectorAll(":scope > .notice")] : [];
  outcome.replaceChildren(...earlier, ...page.querySelectorAll("main > .notice:not(#unsent)"), ...fresh.children);
  history.replaceState(null, "", url);
  return true;
}

// Sending twice is harmless, so it tries until the site answers.
async function answerTo(values) {
  // With the token in a header, the site does not take a second scan for a double click.
  const headers = { "X-CSRFToken": form.elements.csrfmiddlewaretoken.value };
  for (;;) {
    const request = new AbortController();
    setTimeout(() => request.abort(), TIMEOUT);
    try {
      const response = await fetch(form.action, { method: "POST", body: values, headers, signal: request.signal });
      if (response.status < 502) return [await response.text(), response.url];
    } catch {
      // The notice says so.
    }
    unsent.hidden = false;
    await pause(RETRY);
  }
}

// The page that comes back offers to sign in and send it again.
function sendAsPage(values) {
  const plain = Object.assign(document.createElement("form"), { method: "post", action: form.action });
  for (const [name, value] of [...values, ["csrfmiddlewaretoken", form.elements.csrfmiddlewaretoken.value]]) {
    plain.append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
  }
  queue.shift();
  document.body.appendChild(plain).submit();
}

async function sendQueue() {
  // An error stays in sight while the scans that were queued behind it are shown.
  for (let sent = 0; queue.length; sent++) {
    const answer = await answerTo(queue[0]);
    unsent.hidden = true;
    if (!show(...answer, sent > 0)) return sendAsPage(queue[0]);
    queue.shift();
  }
}

function stopSearch() {
  clearTimeout(timer);
  search?.abort();
}

async function find() {
  const text = box.value.trim();
  if (!text || text.length > LONGEST_SEARCH || text.includes("/") || queue.length) return;
  search = new AbortController();
  try {
    const response = await fetch(`${form.action}?${new URLSearchParams({ q: text })}`, { signal: search.signal });
    show(await response.text(), response.url);
  } catch {
    // Enter sends the same text, and reports a failure.
  }
}

document.addEventListener("submit", (event) => {
  if (!event.target.matches("[data-desk]")) return;
  event.preventDefault();
  stopSearch();
  const values = new URLSearchParams(new FormData(event.target));
  values.delete("csrfmiddlewaretoken");
  values.set("keys", takeKeys());
  const isEmpty = event.target === form && !box.value.trim(); // some scanners send Enter twice
  box.value = "";
  box.focus({ preventScroll: true });
  if (!isEmpty && queue.push(values) === 1) sendQueue();
});

box.addEventListener("input", () => {
  stopSearch();
  timer = setTimeout(find, WAIT);
});

document.addEventListener("keydown", (event) => {
  const { target, key } = event;
  const listed = [box, ...choices()];
  const step = { ArrowDown: 1, ArrowUp: -1 }[key];
  if (step && listed.includes(target)) {
    event.preventDefault();
    listed[listed.indexOf(target) + step]?.focus();
  }
  // A scan into the amount or the note must not record a payment.
  if (endsScan(event) && target.matches("#outcome input")) {
    event.preventDefault();
    box.value = target.value;
    removeScanFrom(target);
    form.querySelector("button").click();
  }
  if (event.ctrlKey || event.metaKey || event.altKey || key?.length !== 1) return;
  // A scan goes to the box wherever the focus is, so that its Enter never presses a button.
  if (key !== " " && !target.matches("input:not([type=radio]), select, textarea")) {
    box.value = "";
    box.focus();
  }
});

window.addEventListener("beforeunload", (event) => queue.length && !unsent.hidden && event.preventDefault());
