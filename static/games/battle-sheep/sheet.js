// The Battle Sheep score sheet. A step is { tile } while the pasture is laid, and then a move.
import { button, say, svg } from "../../js/drawing.js";
import { runSheet } from "../../js/sheet.js";
import { coordinate, drawTilePicker, drawPasture } from "./pasture.js";
import { Board, hexName, moveText, shifted, tilesText } from "./rules.js";

function tilesOf({ start, steps }) {
  const given = start.tiles.map((tile) => tile.map(String));
  return given.length ? given : steps.filter((step) => step.tile).map((step) => step.tile);
}

// Uses the previous game from local storage, since the server may not have its result yet.
function keepPastureButton(sheet) {
  const tiles = sheet.start.keep && sheet.before && !sheet.steps.length ? tilesOf(sheet.before) : [];
  if (tiles.length !== sheet.start.due) return [];
  return [button(say("keep"), () => sheet.push(...tiles.map((tile) => ({ tile }))), { class: "primary" })];
}

function laying(sheet, tiles) {
  const { players, due, holes } = sheet.start;
  const turn = tiles.length % players;
  const onTile = (tile) => sheet.push({ tile });
  return {
    turn,
    prompt: say("lay", { name: sheet.names[turn], number: tiles.length + 1, due }),
    play: [...keepPastureButton(sheet), drawTilePicker({ tiles, holes, room: true, taps: sheet.taps, onTaps: sheet.tap, onTile })],
    counts: sheet.names.map(() => ""),
    text: "",
  };
}

// What a tap on each hex does now.
function tapHandlers(sheet, board) {
  const [origin] = sheet.taps;
  if (board.turn === null) return new Map();
  if (board.starting) return new Map(board.starts.map((target) => [target, () => sheet.push({ target })]));
  const stacks = board.movable(board.turn).map((hex) => [hex, () => sheet.tap(hex === origin ? [] : [hex])]);
  const targets = (origin ? board.targets(origin) : []).map((hex) => [hex, () => sheet.tap([origin, hex])]);
  return new Map([...stacks, ...targets]);
}

function cell(sheet, board, hex, onTap, last) {
  const stack = board.stacks.get(hex);
  const faded = stack && sheet.taps.length;
  const look = sheet.taps.includes(hex) ? "picked" : onTap && !faded ? "offered" : hex === last?.target ? "latest" : "";
  if (!stack) {
    const ring = onTap ? [svg("circle", { class: "ring", r: 17 })] : [];
    return { hex, look, onTap, label: hexName(hex), parts: [...ring, coordinate(hex)] };
  }
  const { seat, sheep } = stack;
  const parts = [svg("use", { href: `#seat-${seat}`, class: `seat seat-${seat}` }), svg("text", { class: `sheep on-${seat}` }, sheep)];
  return { hex, look, onTap, parts, label: say("held", { hex: hexName(hex), sheep, name: sheet.names[seat] }) };
}

function question(sheet, board) {
  const [origin, target] = sheet.taps;
  const name = sheet.names[board.turn];
  if (board.starting) return { prompt: say("start", { name }) };
  const calls = [[say("resigns", { name }), { call: "resign" }], [say("time"), { call: "time" }]];
  if (!target) return { calls, prompt: say(origin ? "target" : "stack", { name }) };
  const numbers = Array.from({ length: board.stacks.get(origin).sheep - 1 }, (_, n) => n + 1);
  return {
    calls,
    prompt: say("many", { name, origin: hexName(origin), target: hexName(target) }),
    choices: numbers.map((sheep) => button(`${sheep}`, () => sheet.push({ origin, target, sheep }), { class: "how-many" })),
  };
}

runSheet((sheet) => {
  const { players, due } = sheet.start;
  const laid = tilesOf(sheet);
  if (laid.length < due) return laying(sheet, laid);

  const tiles = sheet.start.tiles.length ? laid : shifted(laid);
  const moves = sheet.steps.filter((step) => !step.tile);
  const board = new Board(tiles, players);
  moves.forEach((move) => board.push(move));
  const taps = tapHandlers(sheet, board);
  const cells = [...board.hexes].map((hex) => cell(sheet, board, hex, taps.get(hex), moves[moves.length - 1]));
  const lines = moves.map((move, n) => moveText(move) + ((n + 1) % players ? " " : "\n"));
  return {
    ...(board.turn === null ? { over: true } : question(sheet, board)),
    turn: board.turn,
    play: [drawPasture(tiles, cells)],
    counts: sheet.names.map((_, seat) => `${board.held(seat).length}${board.resigned.has(seat) ? `, ${say("resigned")}` : ""}`),
    scores: sheet.names.map((_, seat) => board.held(seat).length),
    text: `[Tiles "${tilesText(tiles)}"]\n\n${lines.join("")}`,
  };
});
