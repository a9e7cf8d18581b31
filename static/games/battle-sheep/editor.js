// Drawing a pasture tile by tile. The text box is what is saved, and can be typed in as well.
import { keepingFocus, say } from "../../js/drawing.js";
import { drawnLaying } from "./pasture.js";
import { shifted, tilesText } from "./rules.js";

const MOST_TILES = 16;
const editor = document.getElementById("editor");
const box = editor.closest("form").elements.text;
const prompt = editor.querySelector(".prompt");

// The tiles in the box, or none if it holds something else, which the site reads on saving.
function typed() {
  const groups = box.value.toLowerCase().split(",").map((group) => group.trim().split(/\s+/));
  const tiles = groups.map((group) => group.map((name) => name.match(/^([a-z]{1,2})([1-9]\d?)$/)));
  if (tiles.some((tile) => tile.length !== 4 || tile.includes(null))) return [];
  const column = (letters) => [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 96, 0) - 1;
  return tiles.map((tile) => tile.map(([, letters, row]) => `${column(letters)},${row - 1}`));
}

function change(tiles) {
  box.value = tilesText(shifted(tiles));
  draw();
}

function draw(taps = []) {
  const tiles = typed();
  const room = tiles.length < MOST_TILES;
  const onTile = (tile) => change([...tiles, tile]);
  const drawn = drawnLaying({ tiles, holes: true, room, taps, onTaps: draw, onTile });
  keepingFocus(() => document.getElementById("canvas").replaceChildren(drawn), prompt);
  prompt.textContent = say(room ? "next" : "full", { laid: tiles.length });
  document.getElementById("take-back").disabled = !tiles.length;
}

document.getElementById("take-back").addEventListener("click", () => change(typed().slice(0, -1)));
document.getElementById("clear").addEventListener("click", () => change([]));
box.addEventListener("input", () => draw());
editor.hidden = false;
draw();
