// Fills the grid from a paste, says what it did, and saves nothing until that is confirmed.
import { drafts, forget, keep } from "./grid-drafts.js";
import { planPaste } from "./grid-paste.js";
import { boxesOf, draftOf, drafted, isComplete, keepingStill, latest, list, paint, repeatsSaved, rowAt, rowFor, savedValues, say } from "./grid-rows.js";
import { sendWaiting } from "./grid-sync.js";
import { linesIn, scoresIn } from "./grid-text.js";

const LINES_LISTED = 20;

const panel = document.getElementById("grid-paste");
const confirmButton = panel.querySelector("[data-confirm-paste]");
let pastedAt = null; // the name of the box

const pasted = () => [...drafts.values()].filter((draft) => draft.state === "pasted" && rowFor(draft));

function fill({ row, values, button }) {
  const earlier = draftOf(row);
  if (drafts.has(row.dataset.row) && earlier?.state !== "pasted") return "in-use";
  const before = earlier ? Object.values(earlier.values) : savedValues(row);
  const scores = button ? [0, 1].map((seat) => button.dataset.scores.split(" ")[seat] ?? "") : values;
  const draft = drafted(row, before.map((old, index) => scores[index] ?? old), { state: "pasted", button: button?.value ?? "" });
  // No saved game has revision 0, so the server answers with a conflict instead of overwriting it.
  if (latest(row)?.dataset.places) draft.revision = "0";
  if (repeatsSaved(row, draft)) forget(draft.key);
  else keep(draft);
  paint(row);
  return drafts.has(draft.key) ? "filled" : "same";
}

function notesOn(plan) {
  if (plan.unclear) return [say("unclear", plan.unclear)];
  const outcomes = plan.fills.map((one) => ({ ...one, why: fill(one) }));
  const rowsThat = (why) => new Set(outcomes.filter((one) => one.why === why).map((one) => one.row)).size;
  const leftOut = [...plan.leftOut, ...outcomes.filter((one) => one.why === "in-use")];
  const counts = {
    "too-many": plan.beyond,
    "too-few": plan.below,
    same: rowsThat("same"),
    different: pasted().filter((draft) => rowFor(draft).dataset.places).length,
    incomplete: pasted().filter((draft) => !isComplete(draft)).length,
  };
  return [
    say(plan.mode, { count: rowsThat("filled") }),
    ...(plan.heading ? [say("heading", plan.heading)] : []),
    ...Object.entries(counts).filter(([, count]) => count).map(([name, count]) => say(name, { count })),
    ...leftOut.slice(0, LINES_LISTED).map(({ line, why }) => say("left-out", { ...line, why: say(why) })),
    ...(leftOut.length > LINES_LISTED ? [say("more", { count: leftOut.length - LINES_LISTED })] : []),
  ];
}

function show(notes) {
  const paragraphs = notes.map((textContent) => Object.assign(document.createElement("p"), { textContent }));
  document.getElementById("grid-paste-notes").replaceChildren(...paragraphs);
  panel.hidden = false;
  confirmButton.hidden = !pasted().length;
}

function close(change) {
  keepingStill(() => {
    for (const draft of pasted()) {
      change(draft);
      paint(rowFor(draft));
    }
  });
  panel.hidden = true;
  document.getElementsByName(pastedAt)[0]?.focus({ preventScroll: true });
}

const cancel = () => close((draft) => forget(draft.key));

export function startPasting(afterSaving) {
  list.addEventListener("paste", (event) => {
    const row = rowAt(event.target);
    const text = event.clipboardData.getData("text/plain");
    const lines = linesIn(text);
    const oneScore = lines.length === 1 && lines[0].cells.length === 1 && scoresIn(text)?.length === 1;
    if (!row || !event.target.matches("input") || !lines.length || oneScore) return;
    event.preventDefault();
    pastedAt = event.target.name;
    keepingStill(() => show(notesOn(planPaste(text, row, boxesOf(row).indexOf(event.target)))));
    list.querySelector("[data-draft=pasted]")?.scrollIntoView(); // or the notes might cover it
    panel.querySelector("button:not([hidden])").focus();
  });
  confirmButton.addEventListener("click", () => {
    close((draft) => keep({ ...draft, state: isComplete(draft) ? "queued" : "typed" }));
    sendWaiting();
    afterSaving();
  });
  panel.querySelector("[data-cancel-paste]").addEventListener("click", cancel);
  panel.addEventListener("keydown", (event) => event.key === "Escape" && cancel());
  if (pasted().length) show([say("still-pasted", { count: pasted().length })]);
}
