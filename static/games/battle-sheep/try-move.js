// Choosing a move by tapping the pasture. The legal moves are the options of the form's list.
import { ignoreSecondTaps } from "../../js/double-taps.js";
import { button, say } from "../../js/drawing.js";

let taps = []; // the stack, and then the hex that its sheep go to
let firstPrompt = "";

const form = () => document.getElementById("try");

function legalMoves() {
  const texts = [...(form()?.elements.action.options ?? [])].map((option) => option.value).filter(Boolean);
  return texts.map((text) => {
    const [origin, target, sheep] = text.split(/[-:]/);
    return { text, origin, target, sheep }; // a starting hex has only `origin`
  });
}

function send(text) {
  form().elements.action.value = text;
  form().submit();
}

function draw() {
  if (!form()) return;
  const [origin, target] = taps;
  const moves = legalMoves().filter((move) => !origin || move.origin === origin);
  const offered = new Set(moves.map((move) => (origin ? move.target : move.origin)));
  for (const hex of document.querySelectorAll("[data-hex]")) {
    hex.classList.toggle("picked", taps.includes(hex.dataset.hex));
    hex.classList.toggle("offered", offered.has(hex.dataset.hex));
  }
  const counts = moves.filter((move) => target && move.target === target);
  const row = document.getElementById("counts");
  row.textContent = "";
  row.append(...counts.map((move) => button(move.sheep, () => send(move.text), { class: "how-many" })));
  const prompt = document.querySelector("[data-ask]");
  const box = prompt.parentElement;
  box.style.setProperty("min-height", `${box.offsetHeight}px`); // so that the pasture stays still
  firstPrompt = firstPrompt || prompt.textContent;
  prompt.textContent = target ? say("many", { origin, target }) : origin ? say("target") : firstPrompt;
}

document.addEventListener("click", (event) => {
  const hex = event.target.closest("[data-hex]")?.dataset.hex;
  if (!hex || !form()) return;
  const moves = legalMoves();
  if (moves.some((move) => move.text === hex)) return send(hex);
  if (moves.some((move) => move.origin === taps[0] && move.target === hex)) taps = [taps[0], hex];
  else taps = hex !== taps[0] && moves.some((move) => move.origin === hex) ? [hex] : [];
  draw();
});
ignoreSecondTaps(".pasture, #counts");
document.addEventListener("htmx:afterSettle", draw);
draw();
