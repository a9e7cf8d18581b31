// The grid of results: its keys and buttons. Without this script the page is an ordinary form.
import { drafts, forget, isWaiting, keep } from "./grid-drafts.js";
import { find, startFinding } from "./grid-find.js";
import { startPasting } from "./grid-preview.js";
import {
  allRows, boxesOf, buttonsOf, catchUp, draftOf, drafted, dropIfSaved, grid, isComplete, keepingStill, latest, list,
  needsResult, paint, panelOf, repeatsSaved, rowAt, rowFor, savedValues, stuckDrafts, whenReleased,
} from "./grid-rows.js";
import { sendWaiting, startSyncing } from "./grid-sync.js";
import { labelKey, numberIn, scoresIn } from "./grid-text.js";

const BAR_HEIGHT = 70;

// The shortcut just typed, and the draft before it. A second letter shows that it began a name.
let letter = null;

function setDraft(row, draft) {
  keepingStill(() => {
    if (draft) keep(draft);
    else if (draftOf(row)) forget(row.dataset.row);
    paint(row);
  });
}

function withButton(row, button) {
  const scores = button.dataset.scores.split(" ");
  return drafted(row, [scores[0], scores[1] ?? ""], { button: button.value });
}

// Spreads "16-14" from the first box over the row. Returns whether it did.
function spread(row) {
  const [first, ...others] = boxesOf(row).map((box) => box.value);
  const untouched = others.every((text, index) => !text || text === savedValues(row)[index + 1]);
  if (!others.length || !draftOf(row) || draftOf(row).button) return false;
  const scores = scoresIn(first);
  const whole = scores?.length === others.length + 1;
  if (!whole || !(untouched || document.activeElement === boxesOf(row)[0])) return false;
  const button = buttonsOf(row).find((one) => labelKey(one.value) === labelKey(scores.join("-")));
  setDraft(row, button ? withButton(row, button) : drafted(row, scores));
  return true;
}

// Queues the row if it is complete and says something new.
function save(row) {
  const draft = draftOf(row);
  if (!draft || isWaiting(draft)) return;
  const empty = !draft.button && Object.values(draft.values).every((text) => !text.trim());
  if (!draft.tried && repeatsSaved(row, draft)) return setDraft(row, null);
  if (!isComplete(draft) && !empty) return;
  setDraft(row, { ...draft, state: "queued", problem: null });
  sendWaiting();
}

// 1 if the first of two players has won, -1 if the second has, and 0 for a draw. NaN if unknown.
function leadIn(row) {
  const draft = draftOf(row);
  if (draft && !isWaiting(draft)) return NaN;
  const places = draft ? buttonsOf(row).find((one) => one.value === draft.button)?.dataset.places : latest(row)?.dataset.places;
  const [one, other] = (places ? places.split(" ") : Object.values(draft?.values ?? {})).map(numberIn);
  return Math.sign(places || grid.hasAttribute("data-lowest-wins") ? other - one : one - other);
}

// Whether the match is decided without this game. The next keys cannot wait for the server to say so.
function isDecided(row) {
  if (!grid.hasAttribute("data-stops-early") || row.matches(".many, [data-deciding]")) return false;
  const leads = [...row.parentElement.children].filter((one) => !one.hasAttribute("data-deciding")).map(leadIn);
  const known = leads.filter((lead) => !Number.isNaN(lead));
  return Math.abs(known.reduce((sum, lead) => sum + lead, 0)) > leads.length - known.length;
}

const isOpen = (row) => needsResult(row) && ["typed", undefined].includes(draftOf(row)?.state) && !isDecided(row);

function goTo(row, column = 0) {
  const boxes = boxesOf(row);
  const target = boxes[Math.min(column, boxes.length - 1)] ?? row.querySelector("a");
  target.focus({ preventScroll: true });
  target.select?.();
  const { top, bottom } = target.getBoundingClientRect();
  if (top < BAR_HEIGHT || bottom > innerHeight - 2 * BAR_HEIGHT) target.scrollIntoView({ block: "center" });
}

// Goes to the next row without a result, starting again from the top. Returns whether there is one.
function goOn(row) {
  const rows = allRows();
  const at = rows.indexOf(row);
  const next = [...rows.slice(at + 1), ...rows.slice(0, Math.max(at, 0))].find(isOpen);
  if (next) goTo(next);
  return Boolean(next);
}

function saveAndGoOn(row) {
  save(row);
  // After the last row no box has the focus, so that a line too many cannot change a result.
  if (!goOn(row)) rest(row);
}

function rest(row) {
  row.tabIndex = -1;
  row.focus({ preventScroll: true });
}

function onEnter(row, box) {
  const boxes = boxesOf(row);
  const column = boxes.indexOf(box);
  const whole = spread(row) || draftOf(row)?.button;
  if (!whole && boxes.every((one) => !one.value)) {
    save(row);
    return goOn(row);
  }
  if (!whole && !box.value.trim()) return;
  const next = whole ? -1 : column < boxes.length - 1 ? column + 1 : boxes.findIndex((one) => !one.value.trim());
  if (next < 0) saveAndGoOn(row);
  else goTo(row, next);
}

function step(row, by, column) {
  const rows = allRows().filter((one) => one === row || boxesOf(one).length);
  const next = rows[rows.indexOf(row) + by];
  if (next) goTo(next, column);
  return Boolean(next);
}

function onKey(event) {
  const box = event.target;
  const row = rowAt(box);
  if (!row || event.altKey || event.ctrlKey || event.metaKey || event.isComposing) return;
  const boxes = boxesOf(row);
  const column = boxes.indexOf(box);
  const hasControls = row.querySelector(".grid-problem, .grid-notes a");
  if (event.key === "ArrowDown" || event.key === "ArrowUp") {
    step(row, event.key === "ArrowDown" ? 1 : -1, Math.max(column, 0));
  } else if (column < 0) {
    if (!/^[\p{L}/#]$/u.test(event.key)) return;
    find(event.key.replace(/[/#]/, ""), row);
  } else if (event.key === "Enter") {
    if (!event.repeat) onEnter(row, box);
  } else if (event.key === "Escape") {
    if (!isWaiting(draftOf(row))) setDraft(row, null);
    box.select();
  } else if (event.key === "Tab" && !event.shiftKey && column === boxes.length - 1 && !hasControls) {
    if (!step(row, 1, 0)) return;
  } else return;
  letter = null;
  event.preventDefault();
}

// A letter is never part of a score: it is a button's shortcut, or it begins a name.
function onCharacter(event) {
  const { target: box, data: text } = event;
  const row = rowAt(box);
  const earlier = letter?.row === row ? letter : null;
  letter = null;
  if (event.inputType !== "insertText" || !text) return;
  const replacesAll = box.selectionEnd - box.selectionStart === box.value.length;
  if (/^[/#]$/.test(text) && replacesAll) {
    event.preventDefault();
    return find("", row);
  }
  if (!/^\p{L}/u.test(text)) return;
  // In the middle of a score it is a slip of the finger, which the server will refuse.
  if (!replacesAll && !earlier && draftOf(row)) return;
  event.preventDefault();
  const button = buttonsOf(row).find((one) => one.dataset.shortcut === text.toLowerCase());
  if (button && !earlier) {
    letter = { row, text, draft: draftOf(row) };
    setDraft(row, withButton(row, button));
    return box.select();
  }
  if (earlier) setDraft(row, earlier.draft);
  find((earlier?.text ?? "") + text, row);
}

function onInput({ target }) {
  const row = rowAt(target);
  const state = draftOf(row)?.state === "pasted" ? "pasted" : "typed";
  setDraft(row, drafted(row, boxesOf(row).map((box) => box.value), { state }));
}

async function onLeave({ target, relatedTarget }) {
  const row = rowAt(target);
  // Switching to another window, perhaps in the middle of a number, does not leave the row.
  if (!row || row.contains(relatedTarget) || document.activeElement === target) return;
  letter = null;
  await whenReleased();
  if (!row.isConnected || row.contains(document.activeElement)) return;
  if (draftOf(row)?.state === "typed") {
    // A correction that is left before its last box may be only half made.
    const whole = spread(row) || draftOf(row).button || target === boxesOf(row).pop();
    if (whole || !row.dataset.shown.trim() || repeatsSaved(row, draftOf(row))) save(row);
  }
  keepingStill(() => catchUp(row));
}

function onChoice(button, draft) {
  const row = rowFor(draft);
  if (row) rest(row); // the button is about to go
  keepingStill(() => {
    if (button.name === "discard") forget(draft.key);
    else keep({ ...draft, state: "queued", revision: String(draft.problem.replace), problem: null });
    if (row) paint(row);
  });
  sendWaiting();
  if (row && needsResult(row) && button.name === "discard") goTo(row);
  else if (row && !goOn(row)) row.blur();
}

function onClick(event) {
  const button = event.target.closest(".grid-buttons button, .grid-problem button");
  if (!button) return;
  event.preventDefault();
  const draft = drafts.get(button.closest(".grid-problem")?.dataset.draftKey);
  if (draft) return onChoice(button, draft);
  const row = rowAt(button);
  const typing = rowAt(document.activeElement) && matchMedia("(hover: hover)").matches;
  letter = null;
  setDraft(row, withButton(row, button));
  save(row);
  // The page does not scroll after a press, and a phone's keyboard stays shut.
  const next = typing && allRows().slice(allRows().indexOf(row) + 1).find(isOpen);
  if (next) boxesOf(next)[0].focus({ preventScroll: true });
  else rest(row);
}

function showUnsaved() {
  const stuck = stuckDrafts();
  const rows = allRows().filter((row) => stuck.includes(draftOf(row)));
  const current = rowAt(document.activeElement);
  const row = rows[rows.indexOf(current) + 1] ?? rows[0];
  if (row) goTo(row);
  else panelOf(stuck[0])?.querySelector("[name=discard]").focus();
}

// A form that was sent when this script had failed to load comes back with its refused rows.
function adoptRefused(row) {
  const panel = row.querySelector(".grid-problem");
  if (!panel) return;
  const part = (name) => panel.querySelector(`[data-part=${name}]`).textContent;
  const field = (name) => grid.elements[`${row.dataset.row}-${name}`]?.value ?? "";
  const problem = { message: part("message"), theirs: part("theirs"), replace: panel.dataset.refused };
  const more = { state: "refused", problem, revision: field("revision"), button: field("chosen") };
  keep(drafted(row, boxesOf(row).map((box) => box.value), more));
}

function start() {
  for (const element of document.querySelectorAll("[data-with-script]")) element.hidden = false;
  document.querySelector("[data-without-script]").remove();
  keepingStill(() => {
    for (const row of allRows()) {
      adoptRefused(row);
      dropIfSaved(row);
      paint(row);
    }
  });
  list.addEventListener("keydown", onKey);
  list.addEventListener("beforeinput", onCharacter);
  list.addEventListener("input", onInput);
  list.addEventListener("focusout", onLeave);
  document.addEventListener("click", onClick);
  document.getElementById("grid-unsaved").addEventListener("click", showUnsaved);
  // A press leaves the focus where it is, or it would first save what was typed in the row.
  document.addEventListener("mousedown", (event) => {
    if (event.target.closest(".grid-row button, #grid-unsaved")) event.preventDefault();
  });
  grid.addEventListener("submit", (event) => event.preventDefault());
  grid.addEventListener("updated", () => {
    const row = rowAt(document.activeElement);
    const notNeeded = row?.hasAttribute("data-open") && !draftOf(row) && !needsResult(row) && !latest(row)?.dataset.places;
    // The focus does not move on by itself: the next keys would go to a row that nobody chose.
    if (notNeeded || (row && document.activeElement === row && !draftOf(row))) refresh(row);
  });
  addEventListener("beforeunload", (event) => {
    // A refused row's own link leads to where it can be saved.
    const mending = document.activeElement?.closest(".grid-problem a")?.closest(".grid-problem").dataset.draftKey;
    if (![...drafts.values()].some((draft) => draft.key !== mending && (isWaiting(draft) || rowFor(draft)))) return;
    event.preventDefault();
    event.returnValue = true;
  });
  startFinding(goTo);
  startPasting(() => goOn(null) || document.activeElement.blur());
  startSyncing();
  // The rest of a table's number, begun before this script arrived, must not land in a score.
  if (document.activeElement.matches("#grid-find input")) return;
  if (!goOn(null) && new URLSearchParams(location.search).get("q")) step(null, 1, 0);
}

// Brings a row that has the focus up to date, and leaves the focus on the row, outside its boxes.
function refresh(row) {
  if (latest(row) === row) return;
  const before = row.previousElementSibling;
  keepingStill(() => catchUp(row));
  const fresh = document.getElementById(row.id) ?? before;
  if (fresh) rest(fresh);
}

// The rows are hidden until then, and could not take the focus.
document.addEventListener("DOMContentLoaded", start);
