// Sends the grid's rows one at a time, tries again when that fails, and polls for everyone else's.
import { drafts, forget, isWaiting, keep } from "./grid-drafts.js";
import { grid, keepingStill, list, paint, rowFor, say, takeIn, whenReleased } from "./grid-rows.js";
import { REFUSALS, showProblem } from "./live.js";

const POLL_MS = 2000;
const TIMEOUT_MS = 8000;
const MOST_KNOWN = 300; // as in views/grid.py

let seen = grid.dataset.seen;
let sending = null;
let polling = false;
const savedDuringPoll = new Set();

// Resolves to the status, which is 0 without a connection, and the JSON of a 200.
async function ask(url, { headers, ...options }) {
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), TIMEOUT_MS);
  try {
    // With this header an expired sign-in is a 401, not a page.
    const response = await fetch(url, { ...options, headers: { "HX-Request": "true", ...headers }, signal: abort.signal });
    return { status: response.status, answer: response.status === 200 ? await response.json() : null };
  } catch {
    return { status: 0 };
  } finally {
    clearTimeout(timer);
  }
}

function post(draft) {
  const body = new URLSearchParams(draft.button ? { [`${draft.key}-button`]: draft.button } : draft.values);
  for (const name of ["seating", "revision"]) body.set(`${draft.key}-${name}`, draft[name]);
  // Signing in on another tab changes the cookie, and outdates the form's own token.
  const token = /(?:^|; )csrftoken=([^;]*)/.exec(document.cookie)?.[1] ?? grid.elements.csrfmiddlewaretoken.value;
  return ask(draft.url, { method: "POST", body, headers: { "X-CSRFToken": token } });
}

function repaint(draft) {
  const row = rowFor(draft);
  if (row) paint(row);
}

function noteSaved(draft, revision) {
  const now = drafts.get(draft.key);
  if (now === draft) forget(draft.key);
  else if (now?.revision === draft.revision) keep({ ...now, revision: String(revision) }); // edited meanwhile
  const row = rowFor(draft);
  // If the row is still in use, a further correction starts from this result.
  const shown = Object.values(draft.values).map((text) => text.trim()).join(" ");
  if (row) Object.assign(row.dataset, { revision, shown, pressed: draft.button });
}

function noteRefused(draft, problem) {
  if (drafts.get(draft.key) !== draft) return;
  keep({ ...draft, state: "refused", tried: false, problem });
  document.getElementById("grid-said").textContent = `${draft.label}: ${problem.message}`;
}

// Returns whether the next draft is worth trying.
async function send(key) {
  const draft = { ...drafts.get(key), tried: true };
  keep(draft);
  const { status, answer } = await post(draft);
  await whenReleased();
  keepingStill(() => {
    if (answer?.saved) noteSaved(draft, answer.saved);
    else if (answer) noteRefused(draft, answer.problem);
    else if (status === 404) noteRefused(draft, { message: say("removed"), removed: true });
    else for (const one of status >= 500 ? [drafts.get(key)] : [...drafts.values()]) markUnsent(one);
    if (answer || status === 404) repaint(draft);
    if (!answer) return;
    takeIn(answer.html);
    savedDuringPoll.add(key.split("-")[0]);
    seen = "";
  });
  grid.dispatchEvent(new Event("updated"));
  return Boolean(answer) || status === 404 || status >= 500;
}

function markUnsent(draft) {
  if (draft?.state !== "queued") return;
  keep({ ...draft, state: "unsent" });
  repaint(draft);
}

async function sendInTurn() {
  const tried = new Set();
  const next = () => [...drafts.values()].find(({ key, state }) => state === "queued" || (state === "unsent" && !tried.has(key)));
  for (let draft = next(); draft; draft = next()) {
    tried.add(draft.key);
    if (!(await send(draft.key))) break;
  }
}

// Resolves once every waiting draft has been tried.
export function sendWaiting() {
  if (!sending && [...drafts.values()].some(isWaiting)) sending = sendInTurn().finally(() => (sending = null));
  return sending;
}

async function poll() {
  if (polling || document.hidden) return;
  polling = true;
  savedDuringPoll.clear();
  const known = [...list.children].slice(-MOST_KNOWN).map(({ dataset }) => `${dataset.match}:${dataset.stamp}`);
  const headers = { "X-Seen": seen, "X-Matches": known.join(" ") };
  const { status, answer } = await ask(location.pathname + location.search, { headers, cache: "no-store" });
  await whenReleased();
  polling = false;
  document.getElementById("grid-gone").hidden = status !== 404;
  showProblem(answer || status === 204 || status === 404 ? "" : (REFUSALS[status] ?? "offline"));
  if (!answer) return;
  // This answer may be older than that of a save, so it leaves those matches to the next poll.
  if (!savedDuringPoll.size) seen = answer.version;
  keepingStill(() => takeIn(answer.html, { gone: answer.gone, add: true, except: savedDuringPoll }));
  grid.dispatchEvent(new Event("updated"));
}

function sync() {
  sendWaiting();
  poll();
}

export function startSyncing() {
  setInterval(sync, POLL_MS);
  addEventListener("online", sync);
  document.addEventListener("visibilitychange", sync);
  sendWaiting();
}
