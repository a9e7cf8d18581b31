// Draws an interactive pasture, with the same sizes and classes as the server's diagrams.
import { say, svg } from "../../js/drawing.js";
import { axes, hexName, neighbours, placements } from "./rules.js";

const CORNERS = [[26, -15], [26, 15], [0, 30], [-26, 15], [-26, -15], [0, -30]];
const MARGIN = 34;

function centre(hex) {
  const [q, r] = axes(hex);
  return [52 * q + 26 * r, 45 * r];
}

function seams(tile) {
  const sides = tile.flatMap((hex) => {
    const corner = (n) => centre(hex).map((at, axis) => at + CORNERS[n % 6][axis]);
    return neighbours(hex).map((near, n) => (tile.includes(near) ? "" : `M${corner(n)}L${corner(n + 1)}`));
  });
  return sides.join("");
}

// A cell is { hex, look, label, parts, onTap }.
function drawCell({ hex, look = "", label, parts = [], onTap }) {
  const attributes = { class: `hex ${look}`, transform: `translate(${centre(hex)})`, "data-hex": hex };
  const cell = svg("g", attributes, svg("polygon", { points: CORNERS.join(" ") }), ...parts);
  if (!onTap) return cell;
  for (const [name, value] of [["role", "button"], ["tabindex", 0], ["aria-label", label]]) {
    cell.setAttribute(name, value);
  }
  cell.addEventListener("click", onTap);
  cell.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    onTap();
  });
  return cell;
}

export function drawPasture(tiles, cells) {
  const [xs, ys] = [0, 1].map((axis) => cells.map(({ hex }) => centre(hex)[axis]));
  const [left, top] = [Math.min(...xs) - MARGIN, Math.min(...ys) - MARGIN];
  const viewBox = [left, top, Math.max(...xs) + MARGIN - left, Math.max(...ys) + MARGIN - top].join(" ");
  const outline = svg("path", { class: "seams", d: tiles.map(seams).join("") });
  return svg("svg", { class: "pasture", viewBox, role: "group", "aria-label": say("pasture") }, ...cells.map(drawCell), outline);
}

export const coordinate = (hex) => svg("text", { class: "coordinate" }, hexName(hex));

// The tiles so far, and the spaces round them. A tile is laid as soon as only one fits the taps.
export function drawTilePicker({ tiles, holes, room, taps, onTaps, onTile }) {
  const all = room ? placements(tiles, holes) : [];
  const fitting = (hexes) => all.filter((tile) => hexes.every((hex) => tile.includes(hex)));
  // Until the first tap, only the spaces that touch are drawn, which keeps them large on a phone.
  const touching = new Set(tiles.flat().flatMap(neighbours));
  const open = new Set(fitting(taps).flat().filter((hex) => taps.length || !tiles.length || touching.has(hex)));
  const laid = tiles.flatMap((tile, n) => tile.map((hex) => ({ hex, parts: [svg("text", { class: "coordinate" }, n + 1)] })));
  const drawn = new Set(all.flat().filter((hex) => !tiles.length || touching.has(hex) || open.has(hex)));
  const spaces = [...drawn].sort((a, b) => axes(a)[1] - axes(b)[1] || axes(a)[0] - axes(b)[0]);
  const around = spaces.map((hex, n) => {
    const picked = taps.includes(hex);
    const next = picked ? taps.filter((other) => other !== hex) : open.has(hex) ? [...taps, hex] : [hex];
    const left = fitting(next);
    return {
      hex,
      look: picked ? "picked" : open.has(hex) ? "space" : "space ruled-out",
      label: say("spot", { number: n + 1 }),
      onTap: () => (!picked && left.length === 1 ? onTile(left[0]) : onTaps(next)),
    };
  });
  return drawPasture(tiles, [...around, ...laid]);
}
