// Saves score sheets in local storage, and lists the games that have not been sent.

const PREFIX = "flockmaster-sheet-";
const KEPT_FOR = 14 * 24 * 3600 * 1000;

const list = document.getElementById("kept");

export const keyOf = (match, number) => `${PREFIX}${match}-${number}`;

export function parsed(text) {
  try {
    const game = JSON.parse(text);
    return game?.steps?.length && game.start ? game : null;
  } catch {
    return null;
  }
}

// Returns whether the game could be saved.
export function keep(key, game) {
  try {
    localStorage.setItem(key, JSON.stringify(game));
    return true;
  } catch {
    return false;
  }
}

// The site sets this cookie when it accepts a game.
export const wasSent = (game) => game.sent || document.cookie.split("; ").includes(`sent-${game.id}=1`);

// The saved games by key. A sent game is marked, not deleted: the next game may reuse its pasture.
export function keptGames() {
  const games = new Map();
  try {
    for (const key of Object.keys(localStorage).filter((name) => name.startsWith(PREFIX))) {
      const game = parsed(localStorage.getItem(key));
      if (Date.now() - game?.at < KEPT_FOR) games.set(key, game);
      else localStorage.removeItem(key);
    }
  } catch {
    // Without local storage, the only known game is one that the server returned with an error.
  }
  const posted = parsed(list.dataset.posted);
  if (posted?.key && !games.has(posted.key)) games.set(posted.key, posted);
  for (const [key, game] of games) {
    if (game.sent || !wasSent(game)) continue;
    game.sent = true;
    if (keep(key, game)) document.cookie = `sent-${game.id}=; path=/; max-age=0`;
  }
  return games;
}

function entry(game) {
  const section = list.querySelector("template").content.cloneNode(true);
  section.querySelector("h2").textContent = game.title;
  section.querySelector("p").textContent = game.names.map((name, seat) => `${name} ${game.counts[seat]}`).join(" – ");
  section.querySelector("textarea").value = game.record;
  section.querySelector("[download]").href = URL.createObjectURL(new Blob([game.record], { type: "text/plain" }));
  const link = section.querySelector("[data-sheet]");
  link.href = game.path;
  link.hidden = game.path === location.pathname && Boolean(document.getElementById("sheet"));
  return section;
}

// The list is expanded if one of the games was started at this URL, or from this slip's link.
export function listUnsent(games) {
  const { link } = list.dataset;
  const here = (game) => game.path.startsWith(link || location.pathname);
  const unsent = games.filter((game) => !game.sent && game.record && (!link || here(game)));
  unsent.sort((one, other) => here(other) - here(one) || other.at - one.at);
  list.querySelector("div").replaceChildren(...unsent.map(entry));
  list.hidden = !unsent.length;
  list.open = unsent.some(here);
}

if (!document.getElementById("sheet")) listUnsent([...keptGames().values()]);
