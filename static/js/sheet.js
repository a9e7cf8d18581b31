// Code shared by all score sheets. A game is a list of steps saved in this browser, so no
// connection is needed until the result is sent. The server then checks the whole record.
import { ignoreSecondTaps } from "./double-taps.js";
import { button, keepingFocus, say } from "./drawing.js";
import { keep, keptGames, keyOf, listUnsent, wasSent } from "./kept.js";

const RETRY_MS = 2000;
const TIMEOUT_MS = 8000;

const byId = (id) => document.getElementById(id);
const form = byId("sheet");

// Fetch this page again. Returns null if the server cannot be reached.
async function fetchPage() {
  const request = new AbortController();
  setTimeout(() => request.abort(), TIMEOUT_MS);
  try {
    const response = await fetch(location.href, { cache: "no-store", signal: request.signal });
    if (response.status >= 500) return null;
    return { ok: response.ok, page: new DOMParser().parseFromString(await response.text(), "text/html") };
  } catch {
    return null;
  }
}

async function sendWhenConnected(stillWanted, onRefusal) {
  while (stillWanted()) {
    const answer = await fetchPage();
    if (!stillWanted()) return;
    byId("waiting").hidden = Boolean(answer);
    if (answer?.ok) {
      // Signing in on another tab replaces this page's CSRF token.
      const token = answer.page.querySelector("[name=csrfmiddlewaretoken]");
      if (token) form.elements.csrfmiddlewaretoken.value = token.value;
      return form.submit();
    }
    if (answer) return onRefusal(answer.page.querySelector("h1 + p")?.textContent ?? "");
    await new Promise((resume) => setTimeout(resume, RETRY_MS));
  }
}

// `view(sheet)` returns what to show: { prompt, play, choices, calls, counts, turn, text, over },
// and `scores` once the game is over. `sheet.taps` holds the taps of an unfinished step, which
// Undo removes first.
export function runSheet(view) {
  if (!form) return;
  const { match, number, conflict } = form.dataset;
  const key = keyOf(match, number);
  const start = JSON.parse(byId("start").textContent);
  const beginning = JSON.parse(byId("beginning").textContent);
  const title = document.querySelector("h1").textContent;
  let game, sending;

  const sheet = {
    before: keptGames().get(keyOf(match, number - 1)),
    push: (...steps) => change([...sheet.steps, ...steps]),
    tap(taps) {
      sheet.taps = taps;
      draw();
    },
  };

  // A game in progress keeps the players, equipment and revision that it started with.
  function setGame(kept) {
    const id = crypto.getRandomValues(new Uint32Array(2)).join("");
    const begun = kept?.steps.length && !kept.sent ? { revision: 0, ...kept } : {};
    game = { id, start, ...beginning, steps: [], ...begun, key, title, path: location.pathname };
    Object.assign(sheet, { start: game.start, names: game.names, steps: game.steps, taps: [] });
    sending = null;
    draw();
  }

  function change(steps) {
    byId("stopping").open = false;
    setGame({ ...game, steps, at: Date.now(), sent: wasSent(game) });
    byId("no-storage").hidden = keep(key, game);
  }

  function load() {
    const games = keptGames();
    setGame(games.get(key));
    games.delete(key);
    listUnsent([...games.values()]);
  }

  function draw() {
    const now = view(sheet);
    keepingFocus(() => {
      byId("prompt").textContent = now.over ? say("over") : now.prompt;
      byId("play").replaceChildren(...now.play);
      byId("choices").replaceChildren(...(now.choices ?? []));
      byId("calls").replaceChildren(...(now.calls ?? []).map(([label, step]) => button(label, () => sheet.push(step))));
    }, byId("prompt"));
    [...byId("seats").children].forEach((seat, index) => {
      seat.hidden = index >= game.names.length;
      seat.querySelector(".name").textContent = game.names[index] ?? "";
      seat.querySelector(".count").textContent = now.counts[index] ?? "";
      seat.setAttribute("aria-current", index === now.turn);
    });
    const result = now.over && now.scores ? `[Result "${now.scores.join("-")}"]\n` : "";
    Object.assign(game, { counts: now.counts, record: `${game.head.trim()}\n${result}${now.text}\n` });
    const fields = {
      play: now.text,
      began: game.began,
      game: game.id,
      revision: conflict ? beginning.revision : game.revision,
      kept: JSON.stringify(game), // the server returns it with an error, in case local storage is off
    };
    for (const [name, value] of Object.entries(fields)) form.elements[name].value = value;
    byId("send").hidden = !now.over;
    byId("send").disabled = false;
    byId("waiting").hidden = byId("refused").hidden = true;
    byId("undo").disabled = !sheet.steps.length && !sheet.taps.length;
    byId("outdated").hidden = game.basis === beginning.basis;
    byId("other-players").hidden = `${game.playing}` === `${beginning.playing}`;
  }

  function refused(why) {
    byId("send").disabled = false;
    Object.assign(byId("refused"), { textContent: why, hidden: false });
    listUnsent([...new Map([...keptGames(), [key, game]]).values()]);
    byId("refused").scrollIntoView({ block: "center" });
  }

  byId("undo").addEventListener("click", () =>
    sheet.taps.length ? sheet.tap(sheet.taps.slice(0, -1)) : change(sheet.steps.slice(0, -1)),
  );
  byId("again").addEventListener("click", () => window.confirm(say("again")) && change([]));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (wasSent(game)) return load(); // another tab has sent it
    const attempt = (sending = {});
    byId("send").disabled = true;
    sendWhenConnected(() => sending === attempt, refused);
  });
  window.addEventListener("storage", (event) => event.key === key && load());
  window.addEventListener("pageshow", (event) => event.persisted && load());
  ignoreSecondTaps("#play, #choices, #calls");

  form.elements.play.readOnly = true;
  byId("undo").hidden = byId("stopping").hidden = false;
  load();
  if (sheet.steps.length) change(sheet.steps);
}
