// The pasture editor. Taps update the text box, which can also be typed in and is what gets saved.
import { keepingFocus, say } from "../../js/drawing.js";
import { drawTilePicker } from "./pasture.js";
import { shifted, tilesText } from "./rules.js";

const MAX_TILES = 16;
const editor = document.getElementById("editor");
const box = editor.closest("form").elements.text;
const prompt = editor.querySelector(".prompt");

// A tile's hexes, or null if the text is not four of them.
function tileIn(text) {
  const names = text.trim().split(/\s+/).map((name) => name.match(/^([a-z]{1,2})([1-9]\d?)$/));
  if (names.length !== 4 || names.includes(null)) return null;
  const column = (letters) => [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 96, 0) - 1;
  return names.map(([, letters, row]) => `${column(letters)},${row - 1}`);
}

const typed = () => box.value.toLowerCase().split(",").filter((text) => text.trim()).map(tileIn);

function change(tiles) {
  box.value = tilesText(shifted(tiles));
  draw();
}

function draw(taps = []) {
  const all = typed();
  const tiles = all.filter(Boolean);
  // A tap rewrites the text box, so taps are disabled while it holds an invalid tile.
  const unread = all.indexOf(null) + 1;
  const room = !unread && tiles.length < MAX_TILES;
  const onTile = (tile) => change([...tiles, tile]);
  const drawn = room || tiles.length ? [drawTilePicker({ tiles, holes: true, room, taps, onTaps: draw, onTile })] : [];
  keepingFocus(() => document.getElementById("canvas").replaceChildren(...drawn), prompt);
  prompt.textContent = unread ? say("unread", { number: unread }) : say(room ? "next" : "full", { laid: tiles.length });
  document.getElementById("take-back").disabled = Boolean(unread) || !tiles.length;
}

document.getElementById("take-back").addEventListener("click", () => change(typed().slice(0, -1)));
document.getElementById("clear").addEventListener("click", () => {
  if (!box.value.trim() || confirm(say("clear"))) change([]);
});
box.addEventListener("input", () => draw());
editor.hidden = false;
draw();
