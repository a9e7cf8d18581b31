// The grid's rows on the page: reading them, showing their drafts, and taking in fresh ones.
import { drafts, forget, isWaiting } from "./grid-drafts.js";

export const grid = document.getElementById("grid");
export const list = document.getElementById("grid-matches");
const strays = document.getElementById("grid-strays");
const texts = document.getElementById("grid-texts").content;
const BADGES = { queued: "", pasted: "warning", differs: "warning", typed: "warning" };

// For a row in use, the fresh one that will replace it once it is left, or null if it is gone.
const held = new Map();
const strayPanels = new Map();
let pointedAt = null;

export function say(name, values = {}) {
  return texts.querySelector(`[data-text="${name}"]`).textContent.replace(/\{(\w+)\}/g, (_all, key) => values[key]);
}

export const allRows = () => [...list.querySelectorAll(".grid-row")];
export const rowAt = (element) => element?.closest?.(".grid-row") ?? null;
export const boxesOf = (row) => [...row.querySelectorAll(".grid-seat input")];
export const buttonsOf = (row) => [...row.querySelectorAll(".grid-buttons button")];
export const namesOf = (row) => [...row.querySelectorAll(".grid-seat span")].map((name) => name.textContent);
export const savedValues = (row) => boxesOf(row).map((_box, index) => row.dataset.shown.split(" ")[index] ?? "");
export const isComplete = (draft) => Boolean(draft.button) || Object.values(draft.values).every((text) => text.trim());

// The row as the server last described it.
export const latest = (row) => (held.has(row.dataset.row) ? held.get(row.dataset.row) : row);

// The draft's row, unless it is on another page, or has other players or boxes by now.
export function rowFor(draft) {
  const row = document.getElementById(`row-${draft.key}`);
  const fits = row?.dataset.seating === draft.seating && String(boxesOf(row).map((box) => box.name)) === String(Object.keys(draft.values));
  return fits ? row : null;
}

export function draftOf(row) {
  const draft = drafts.get(row.dataset.row);
  return draft && rowFor(draft) ? draft : null;
}

export const needsResult = (row) => Boolean(latest(row)?.hasAttribute("data-open"));

// A draft with these values, on the revision that the row had when its editing began.
export function drafted(row, values, more = {}) {
  const { row: key, url, seating, revision } = row.dataset;
  const link = row.querySelector(".grid-label");
  const earlier = draftOf(row);
  return {
    key,
    url,
    seating,
    link: link.getAttribute("href"),
    label: list.matches(".alone") ? seating : `${seating} (${link.textContent.replace(/\s+/g, " ").trim()})`,
    revision: earlier?.revision ?? revision,
    tried: earlier?.tried,
    values: Object.fromEntries(boxesOf(row).map((box, index) => [box.name, values[index]])),
    button: "",
    state: "typed",
    ...more,
  };
}

export function repeatsSaved(row, draft) {
  if (draft.button) return draft.button === row.dataset.pressed;
  return String(Object.values(draft.values).map((text) => text.trim().replace(",", "."))) === String(savedValues(row));
}

function problemPanel(draft, stray) {
  const panel = document.getElementById("grid-problem").content.firstElementChild.cloneNode(true);
  const { message = say(draft.state), theirs = "", replace = null, removed = false } = draft.problem ?? {};
  const yours = draft.button || Object.values(draft.values).map((text) => text || "?").join(" – ");
  const parts = { label: stray ? draft.label : "", message, theirs, yours };
  for (const part of panel.querySelectorAll("[data-part]")) part.textContent = parts[part.dataset.part];
  const shown = { theirs, replace, link: !removed };
  for (const part of panel.querySelectorAll("[data-if]")) part.hidden = !shown[part.dataset.if];
  for (const button of panel.querySelectorAll("button")) button.type = "button";
  panel.querySelector("a").href = draft.link;
  panel.dataset.draftKey = draft.key;
  return panel;
}

function badgeFor(row, draft) {
  let name = draft.problem?.theirs ? "conflict" : draft.state;
  if (name === "pasted" && row.dataset.places) name = "differs";
  const badge = document.createElement("span");
  badge.className = `badge grid-draft ${BADGES[name] ?? "failed"}`;
  badge.textContent = say(name);
  return badge;
}

// Shows the row's draft, or else its saved result.
export function paint(row) {
  const draft = draftOf(row);
  const values = draft ? Object.values(draft.values) : savedValues(row);
  boxesOf(row).forEach((box, index) => {
    if (box.value !== values[index]) box.value = values[index];
    box.setAttribute("aria-invalid", box.name.endsWith(`_${draft?.problem?.seat}`));
  });
  for (const button of buttonsOf(row)) {
    button.tabIndex = -1; // each has a key of its own
    button.setAttribute("aria-pressed", button.value === (draft ? draft.button : row.dataset.pressed));
  }
  for (const old of row.querySelectorAll(".grid-draft, .grid-problem")) old.remove();
  if (!draft) return row.removeAttribute("data-draft");
  row.dataset.draft = draft.state;
  row.querySelector(".grid-state").append(badgeFor(row, draft));
  if (draft.problem) row.append(problemPanel(draft, false));
}

// Lists the drafts that have no row here, and counts what is left to do.
export function paintSummary() {
  for (const [draft, panel] of strayPanels) {
    if (drafts.get(draft.key) === draft && !rowFor(draft)) continue;
    panel.remove();
    strayPanels.delete(draft);
  }
  for (const draft of drafts.values()) {
    if (!rowFor(draft) && !strayPanels.has(draft)) strayPanels.set(draft, strays.appendChild(problemPanel(draft, true)));
  }
  strays.hidden = !strays.querySelector(".grid-problem");
  document.getElementById("grid-empty").hidden = Boolean(list.firstElementChild);

  const unsaved = document.getElementById("grid-unsaved");
  const stuck = stuckDrafts().length;
  unsaved.hidden = !stuck;
  unsaved.textContent = say("unsaved", { count: stuck });
  const output = document.getElementById("grid-count");
  const count = allRows().filter((row) => needsResult(row) && !isWaiting(draftOf(row))).length;
  const done = !count && !drafts.size && list.firstElementChild;
  const summary = done ? say("done") : say("left", { count });
  if (!output.hasAttribute("data-finding") && output.textContent !== summary) output.textContent = summary;
}

// The drafts that need attention: not those being typed or sent right now.
export function stuckDrafts() {
  const inUse = rowAt(document.activeElement)?.dataset.row;
  return [...drafts.values()].filter(({ key, state }) => state !== "queued" && !(state === "typed" && key === inUse));
}

export const panelOf = (draft) => strayPanels.get(draft);

// Runs `change`, and scrolls so that the row under the pointer, or else in use, stays where it is.
export function keepingStill(change) {
  const visible = (row) => row?.isConnected && row.getBoundingClientRect().bottom > 0 && row.getBoundingClientRect().top < innerHeight;
  const anchor = [pointedAt && document.getElementById(pointedAt), rowAt(document.activeElement)].find(visible) ?? (scrollY && allRows().find(visible));
  const top = anchor && anchor.getBoundingClientRect().top;
  change();
  paintSummary();
  const after = anchor && document.getElementById(anchor.id);
  const moved = after ? after.getBoundingClientRect().top - top : 0;
  if (moved) scrollBy(0, moved);
}

let pressed = null;
let release = () => {};
// Resolves once no press is under way, since replacing a row would swallow the click.
export const whenReleased = () => pressed ?? Promise.resolve();

document.addEventListener("pointerdown", (event) => {
  pointedAt = rowAt(event.target)?.id;
  pressed = pressed ?? new Promise((resolve) => (release = resolve));
});
for (const type of ["pointerup", "pointercancel", "contextmenu", "keydown"]) {
  document.addEventListener(type, () => {
    setTimeout(release, 50); // after the click
    pressed = null;
  });
}
document.addEventListener("pointermove", (event) => (pointedAt = rowAt(event.target)?.id));
document.addEventListener("keydown", () => (pointedAt = null));

function put(old, fresh) {
  const match = old.parentElement;
  held.delete(old.dataset.row);
  if (fresh) {
    old.replaceWith(fresh);
    dropIfSaved(fresh);
    return paint(fresh);
  }
  old.remove();
  if (!match.firstElementChild) match.remove();
}

// Such as scores that the grid refused, and that were then saved in the full form.
export function dropIfSaved(row) {
  const draft = drafts.get(row.dataset.row);
  if (!draft || draft.tried || draft.seating !== row.dataset.seating || !row.dataset.places) return;
  const same = draft.button ? draft.button === row.dataset.pressed : Object.values(draft.values).join(" ") === row.dataset.shown;
  if (same) forget(draft.key);
}

// A row in use keeps its boxes and its revision, so that typing cannot overwrite a result that
// arrived meanwhile. Only its verdict and notes change until it is left.
function update(old, fresh) {
  if (!old.contains(document.activeElement)) return put(old, fresh);
  held.set(old.dataset.row, fresh);
  for (const part of fresh?.dataset.seating === old.dataset.seating ? [".grid-state", ".grid-notes"] : []) {
    const [shown, badge] = [old.querySelector(part), old.querySelector(`${part} .grid-draft`)];
    if (shown.contains(document.activeElement)) continue;
    shown.replaceChildren(...fresh.querySelector(part).cloneNode(true).childNodes, ...(badge ? [badge] : []));
  }
  const result = fresh?.dataset.pressed || fresh?.dataset.shown.trim().replace(/ /g, " – ");
  const theirs = result && fresh.dataset.revision !== old.dataset.revision && !isWaiting(draftOf(old));
  old.querySelector(".grid-meanwhile")?.remove();
  if (theirs) addNote(old, "grid-meanwhile", say("meanwhile", { result }));
}

function addNote(row, className, textContent) {
  row.querySelector(".grid-notes").append(Object.assign(document.createElement("p"), { className, textContent }));
}

export function catchUp(row) {
  if (row.isConnected && held.has(row.dataset.row)) put(row, held.get(row.dataset.row));
}

function fillMatch(match, fresh) {
  match.dataset.stamp = fresh.dataset.stamp;
  const unlisted = new Set(match.children);
  for (const row of [...fresh.children]) {
    const old = document.getElementById(row.id);
    if (unlisted.delete(old)) update(old, row);
    else paint(match.appendChild(row));
  }
  for (const row of unlisted) update(row, null);
}

const tableOf = (match) => match.firstElementChild?.dataset.table;

// A changed table keeps its place, or results typed in order would go to the wrong tables. Any
// other new match goes at the end, so that the rest stay where they are.
function addMatch(fresh, leaving) {
  const old = leaving.find((match) => tableOf(match) === tableOf(fresh));
  const match = list.insertBefore(fresh.cloneNode(), old ?? null);
  fillMatch(match, fresh);
  if (!old || !tableOf(old)) return;
  addNote(match.firstElementChild, "grid-changed", say("changed"));
  const inUse = rowAt(document.activeElement);
  if (old.contains(inUse) && !draftOf(inUse)) match.querySelector(".grid-seat input")?.focus({ preventScroll: true });
}

// Takes in the server's matches, and removes those that are `gone`.
export function takeIn(html, { gone = [], add = false, except = new Set() } = {}) {
  const matchWith = (id) => list.querySelector(`[data-match="${id}"]`);
  const leaving = gone.map(matchWith).filter(Boolean);
  const parsed = document.createElement("template");
  parsed.innerHTML = html;
  for (const fresh of [...parsed.content.children].filter((one) => !except.has(one.dataset.match))) {
    const match = matchWith(fresh.dataset.match);
    if (match) fillMatch(match, fresh);
    else if (add) addMatch(fresh, leaving);
  }
  for (const match of leaving) for (const row of [...match.children]) update(row, null);
}
