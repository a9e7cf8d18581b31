// What every score sheet shares. The game is a list of steps, kept in this browser, so a table
// needs no connection until it sends the result. The site then referees the whole record.
import { button, keepingFocus, say } from "./drawing.js";

const PREFIX = "flockmaster-sheet-";
const KEPT_FOR = 14 * 24 * 3600 * 1000;
const RETRY = 2000;

const byId = (id) => document.getElementById(id);
const form = byId("sheet");

function parsed(text) {
  try {
    const game = JSON.parse(text);
    return game?.steps?.length && game.start ? game : null;
  } catch {
    return null;
  }
}

function stored(key) {
  try {
    for (const other of Object.keys(localStorage).filter((name) => name.startsWith(PREFIX))) {
      const fresh = Date.now() - parsed(localStorage.getItem(other))?.at < KEPT_FOR;
      if (!fresh) localStorage.removeItem(other);
    }
    return parsed(localStorage.getItem(key));
  } catch {
    byId("forgetful").hidden = false;
    return null;
  }
}

function store(key, text) {
  form.elements.kept.value = text; // comes back with a refusal, even where nothing can be stored
  try {
    localStorage.setItem(key, text);
  } catch {
    byId("forgetful").hidden = false;
  }
}

async function siteAnswers() {
  try {
    const options = { cache: "no-store", signal: AbortSignal.timeout?.(8000) };
    const response = await fetch(location.href, options);
    if (response.status >= 500) return false;
    // Signing in on another tab replaces the token that this page was given.
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const token = page.querySelector("[name=csrfmiddlewaretoken]");
    if (token) form.elements.csrfmiddlewaretoken.value = token.value;
    return true;
  } catch {
    return false;
  }
}

async function sendWhenConnected(stillWanted) {
  while (stillWanted()) {
    const connected = await siteAnswers();
    if (!stillWanted()) return;
    byId("waiting").hidden = connected;
    if (connected) return form.submit();
    await new Promise((resume) => setTimeout(resume, RETRY));
  }
}

// `view(sheet)` tells how things stand: { prompt, play, choices, calls, counts, turn, text, over }.
// It may keep taps that do not yet make a step in `sheet.taps`, which undo takes back first.
export function runSheet(view) {
  if (!form) return;
  const { match, number, basis } = form.dataset;
  const key = `${PREFIX}${match}-${number}`;
  const start = JSON.parse(byId("start").textContent);
  const seats = [...byId("seats").children];
  let sending = null;

  const sheet = {
    names: seats.map((seat) => seat.querySelector(".name").textContent),
    before: stored(`${PREFIX}${match}-${number - 1}`),
    push: (...steps) => change([...sheet.steps, ...steps]),
    tap(taps) {
      sheet.taps = taps;
      draw();
    },
  };

  function take(game) {
    // A game that has begun goes on with the pasture or deck that it began with.
    Object.assign(sheet, { start, basis, steps: [], ...game, taps: [] });
    sending = null;
    draw();
  }

  function change(steps) {
    const text = JSON.stringify({ start: sheet.start, basis: sheet.basis, steps, at: Date.now() });
    store(key, text);
    byId("stopping").open = false;
    take(parsed(text));
  }

  function draw() {
    const now = view(sheet);
    keepingFocus(() => {
      byId("prompt").textContent = now.over ? say("over") : now.prompt;
      byId("play").replaceChildren(...now.play);
      byId("choices").replaceChildren(...(now.choices ?? []));
      byId("calls").replaceChildren(...(now.calls ?? []).map(([label, step]) => button(label, () => sheet.push(step))));
    }, byId("prompt"));
    seats.forEach((seat, index) => {
      seat.querySelector(".count").textContent = now.counts[index];
      seat.setAttribute("aria-current", index === now.turn);
    });
    form.elements.play.value = now.text;
    byId("send").hidden = !now.over;
    byId("send").disabled = false;
    byId("waiting").hidden = true;
    byId("undo").disabled = !sheet.steps.length && !sheet.taps.length;
    byId("outdated").hidden = sheet.basis === basis;
  }

  byId("undo").addEventListener("click", () =>
    sheet.taps.length ? sheet.tap(sheet.taps.slice(0, -1)) : change(sheet.steps.slice(0, -1)),
  );
  byId("again").addEventListener("click", () => window.confirm(say("again")) && change([]));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const attempt = (sending = {});
    byId("send").disabled = true;
    sendWhenConnected(() => sending === attempt);
  });
  window.addEventListener("storage", (event) => event.key === key && take(parsed(event.newValue)));
  window.addEventListener("pageshow", (event) => event.persisted && draw());

  form.elements.play.readOnly = true;
  byId("undo").hidden = byId("stopping").hidden = false;
  take(stored(key) ?? parsed(form.elements.kept.value));
  if (sheet.steps.length) change(sheet.steps);
}
