// Battle Sheep's rules, so that the score sheet works offline. A hex is "q,r".

const DIRECTIONS = [[1, 0], [0, 1], [-1, 1], [-1, 0], [0, -1], [1, -1]];
const DIAMONDS = [
  [[0, 0], [0, 1], [1, 0], [1, 1]],
  [[0, 0], [0, 1], [1, -1], [1, 0]],
  [[0, 0], [1, -1], [1, 0], [2, -1]],
];
export const SHEEP = 16;

export const axes = (hex) => hex.split(",").map(Number);
const moved = (hex, [dq, dr]) => `${axes(hex)[0] + dq},${axes(hex)[1] + dr}`;
export const neighbours = (hex) => DIRECTIONS.map((step) => moved(hex, step));
const fringe = (hexes) => new Set([...hexes].flatMap(neighbours).filter((hex) => !hexes.has(hex)));

export function hexName(hex) {
  const [q, r] = axes(hex);
  const letter = (n) => String.fromCharCode(97 + n);
  return `${q < 26 ? "" : letter(Math.floor(q / 26) - 1)}${letter(q % 26)}${r + 1}`;
}

// The empty hexes round the pasture, without those of its holes.
function outside(hexes) {
  const empty = fringe(hexes);
  const found = new Set([[...empty].reduce((a, b) => (axes(b)[0] < axes(a)[0] ? b : a))]);
  for (const hex of found) neighbours(hex).filter((near) => empty.has(near)).forEach((near) => found.add(near));
  return found;
}

// Everywhere that the next tile may go.
export function placements(tiles, holes) {
  const hexes = new Set(tiles.flat());
  const found = new Map();
  for (const hex of tiles.length ? fringe(hexes) : ["0,0"]) {
    for (const diamond of DIAMONDS) {
      for (const [aq, ar] of diamond) {
        const tile = diamond.map(([q, r]) => moved(hex, [q - aq, r - ar]));
        if (!tile.some((cell) => hexes.has(cell))) found.set(tile.join(" "), tile);
      }
    }
  }
  const whole = (grown) => outside(grown).size === fringe(grown).size;
  return [...found.values()].filter((tile) => holes || whole(new Set([...hexes, ...tile])));
}

// The tiles shifted to start at column a and row 1, so that every hex has a name.
export function shifted(tiles) {
  const least = (axis) => Math.min(...tiles.flat().map((hex) => axes(hex)[axis]));
  const step = [-least(0), -least(1)];
  return tiles.map((tile) => tile.map((hex) => moved(hex, step)));
}

export const tilesText = (tiles) => tiles.map((tile) => tile.map(hexName).join(" ")).join(", ");

// A move is { target }, { origin, target, sheep } or { call }.
export function moveText({ origin, target, sheep, call }) {
  return call ?? (origin ? `${hexName(origin)}-${hexName(target)}:${sheep}` : hexName(target));
}

export class Board {
  constructor(tiles, players) {
    this.hexes = new Set(tiles.flat());
    this.players = players;
    this.stacks = new Map();
    this.resigned = new Set();
    this.turn = 0;
  }

  get starting() {
    return this.stacks.size < this.players;
  }

  get starts() {
    const around = outside(this.hexes);
    return [...this.hexes].filter((hex) => this.isFree(hex) && neighbours(hex).some((near) => around.has(near)));
  }

  isFree(hex) {
    return this.hexes.has(hex) && !this.stacks.has(hex);
  }

  held(seat) {
    return [...this.stacks.keys()].filter((hex) => this.stacks.get(hex).seat === seat);
  }

  movable(seat) {
    return this.held(seat).filter((hex) => this.stacks.get(hex).sheep > 1 && this.targets(hex).length);
  }

  targets(origin) {
    const stops = DIRECTIONS.map((step) => {
      let stop = origin;
      while (this.isFree(moved(stop, step))) stop = moved(stop, step);
      return stop;
    });
    return stops.filter((stop) => stop !== origin);
  }

  push({ origin, target, sheep = SHEEP, call }) {
    const seat = this.turn;
    if (origin) this.stacks.get(origin).sheep -= sheep;
    if (target) this.stacks.set(target, { seat, sheep });
    if (call === "resign") this.resigned.add(seat);
    const order = Array.from({ length: this.players }, (_, n) => (seat + 1 + n) % this.players);
    const next = order.find((n) => !this.resigned.has(n) && (this.starting || this.movable(n).length));
    const stopped = call === "time" || this.resigned.size === this.players - 1;
    this.turn = stopped ? null : (next ?? null);
  }
}
