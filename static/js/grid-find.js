// The box that goes to a table or a name. What this page lacks is searched for by the server.
import { isWaiting } from "./grid-drafts.js";
import { draftOf, grid, list, namesOf, needsResult, paintSummary, say } from "./grid-rows.js";
import { sendWaiting } from "./grid-sync.js";
import { fold } from "./grid-text.js";

const form = document.getElementById("grid-find");
const field = form.elements.q;
const output = document.getElementById("grid-count");
let chosen = 0;
let cameFrom = null; // the id of a row

// The rows that fit, the best first: a whole name before the start of a word, and open before saved.
function found() {
  const wanted = fold(field.value);
  const byTable = /^\d+$/.test(wanted) && !list.matches(".alone");
  const fit = (row) => {
    if (byTable) return row.dataset.table === String(Number(wanted)) ? 1 : 0;
    const fits = namesOf(row).map(fold).map((name) => (name === wanted) + ` ${name}`.includes(` ${wanted}`) + name.includes(wanted));
    return Math.max(...fits);
  };
  const isOpen = (row) => needsResult(row) && !isWaiting(draftOf(row));
  const rows = wanted ? [...list.children].map((match) => [...match.children].find(isOpen) ?? match.firstElementChild) : [];
  const ranked = rows.map((row) => [row, fit(row)]).filter(([, rank]) => rank);
  return ranked.sort(([one, a], [other, b]) => b - a || isOpen(other) - isOpen(one)).map(([row]) => row);
}

function preview(rows = found()) {
  list.querySelector("[data-found]")?.removeAttribute("data-found");
  if (!output.toggleAttribute("data-finding", Boolean(field.value.trim()))) return paintSummary();
  const missing = say(grid.hasAttribute("data-partial") ? "elsewhere" : "not-found");
  output.textContent = rows.length ? say("found", { number: chosen + 1, count: rows.length }) : missing;
  rows[chosen]?.setAttribute("data-found", "");
  rows[chosen]?.scrollIntoView({ block: "center" });
}

export function find(text, row) {
  cameFrom = row.id;
  field.focus({ preventScroll: true });
  field.value = text;
  chosen = 0;
  preview();
}

export function startFinding(goTo) {
  function leave(row) {
    field.value = "";
    preview([]);
    if (row) goTo(row);
  }
  field.addEventListener("input", () => {
    chosen = 0;
    preview();
  });
  field.addEventListener("keydown", (event) => {
    if (event.key === "Escape") leave(document.getElementById(cameFrom));
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const rows = step ? found() : [];
    if (!rows.length) return;
    event.preventDefault();
    chosen = (chosen + step + rows.length) % rows.length;
    preview(rows);
  });
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const row = found()[chosen];
    if (row || !field.value.trim()) return leave(row ?? document.getElementById(cameFrom));
    if (!grid.hasAttribute("data-partial")) return field.select();
    await sendWaiting();
    form.submit();
  });
}
