// Works out which row each pasted line belongs to. It changes nothing.
import { allRows, boxesOf, buttonsOf, namesOf, needsResult } from "./grid-rows.js";
import { labelKey, linesIn, nameKey, scoresIn } from "./grid-text.js";

// In all the site's languages, since a spreadsheet need not be in the page's.
const NO_SCORE_WORDS = [
  "x|n/?a|dn[sf]|dq|abs(ent)?|bye|ff|forfeit|no.show|none",
  "ausente|descansa|descanso|absente|exempte?|forfait|abwesend|freilos|spielfrei|kampflos|folga|w\\.?o\\.?|轮空|缺席|弃权",
];
const HEADING_WORDS = [
  "scores?|points?|pts|results?|total|time|round|game|name|player|white|black|table",
  "puntos|puntuaci[oó]n|resultados?|tiempo|ronda|partida|nombre|jugador|blancas|negras|mesa",
  "r[eé]sultats?|temps|ronde|partie|nom|joueur|blancs|noirs",
  "punkte|ergebnis(se)?|summe|zeit|runde|spiel|spieler|wei(ß|ss)|schwarz|tisch",
  "pontos|pontua[cç][aã]o|tempo|rodada|nome|jogador|brancas|pretas",
];
const NO_SCORE = new RegExp(`^(\\P{L}*|#.*|${NO_SCORE_WORDS.join("|")})$`, "iu");
const HEADING = new RegExp(`(^|\\P{L})(${HEADING_WORDS.join("|")})(\\P{L}|$)|得分|分数|积分|成绩|结果|姓名|选手|台次`, "iu");

function grouped(pairs) {
  const groups = new Map();
  for (const [key, value] of pairs) groups.set(key, [...(groups.get(key) ?? []), value]);
  return groups;
}

// Sorts a line's cells into known names, scores (with "" for an empty cell), and other words.
function readLine(line, page) {
  const isResult = (text) => page.labels.has(labelKey(text)) || (page.widest > 1 ? scoresIn(text) : scoresIn(text)?.length < 2);
  let { cells } = line;
  if (cells.length === 1 && !isResult(cells[0]) && !page.byName.has(nameKey(cells[0]))) {
    // "Ada 37", typed as text rather than copied as cells.
    const words = cells[0].split(/\s+/);
    const splits = words.map((_word, at) => [words.slice(0, at).join(" "), words.slice(at).join(" ")]);
    cells = splits.reverse().find(([name, rest]) => page.byName.has(nameKey(name)) && isResult(rest)) ?? cells;
  }
  const read = { ...line, names: [], scores: [], words: [], leading: 0, last: "" };
  for (const cell of cells) {
    const table = /^(?:table|mesa|tisch|第)\D*(\d+)\s*[台桌]?$/i.exec(cell)?.[1];
    if (cell && isResult(cell)) {
      read.scores.push(...(scoresIn(cell) ?? Array(2).fill("?"))); // "?" stands for a button's score
      read.last = cell;
    } else if (cell && page.byName.has(nameKey(cell))) {
      if (!read.names.length) read.leading = read.scores.length;
      read.names.push(nameKey(cell));
    } else if (table && !read.scores.length) {
      read.scores.push(table);
      read.namesTable = true;
    } else if (cell) read.words.push(cell);
    else read.scores.push("");
  }
  return read;
}

// Scores in seat order, from the box `column` on. Returns a value or undefined for each box.
function inOrder(row, scores, column = 0) {
  const seats = [...row.querySelectorAll(".grid-seat")].map((seat) => Boolean(seat.querySelector("input")));
  const count = boxesOf(row).length;
  if (!column && scores.length >= seats.length) {
    if (scores.some((score, seat) => score && !seats[seat])) return null;
    return scores.filter((_score, seat) => seats[seat]).map((score) => score || undefined);
  }
  // With someone absent, only a full line says whose scores these are.
  if (count < seats.length && (column || scores.length !== count)) return null;
  if (scores.slice(count - column).some(Boolean)) return null;
  return boxesOf(row).map((_box, index) => scores[index - column] || undefined);
}

// Each score goes to the name that it is paired with, whatever order the line has them in.
function byNames(row, line) {
  const seated = namesOf(row).map(nameKey);
  const given = line.scores.filter(Boolean);
  const numbered = line.leading === 1 && line.scores[0] && [line.names.length, boxesOf(row).length].includes(given.length - 1);
  if (numbered && seated.length > 1 && given[0] !== row.dataset.table) return null;
  const scores = given.slice(numbered ? 1 : 0);
  if (scores.length !== line.names.length) {
    // One name and the whole result is clear only if that player is the first.
    const whole = line.names.length === 1 && line.names[0] === seated[0] && !line.words.length;
    return whole && scores.length === boxesOf(row).length ? inOrder(row, scores) : null;
  }
  if (new Set(line.names).size < line.names.length) return null;
  return inOrder(row, seated.map((name) => scores[line.names.indexOf(name)] ?? ""));
}

// The one match that a line names. One that is unfinished goes before others at the same table.
function matchAmong(matches) {
  const open = matches.filter((match) => [...match.children].some(needsResult));
  const best = open.length ? open : matches;
  return best.length === 1 ? { match: best[0] } : { why: best.length ? "several" : "no-row" };
}

function describePage(rows) {
  const matches = [...new Set(rows.map((row) => row.parentElement))];
  return {
    widest: Math.max(...rows.map((row) => namesOf(row).length)),
    labels: new Set(rows.flatMap(buttonsOf).map((button) => labelKey(button.value))),
    byName: grouped(matches.flatMap((match) => namesOf(match.firstElementChild).map((name) => [nameKey(name), match]))),
    byTable: grouped(matches.map((match) => [match.firstElementChild.dataset.table, match])),
  };
}

function modeOf(lines, page) {
  if (lines.some((line) => line.names.length)) return "by-name";
  const numbered = (line) => line.namesTable || (line.scores.filter(Boolean).length > page.widest && page.byTable.has(line.scores[0]));
  return page.widest > 1 && lines.some(numbered) ? "by-table" : "by-position";
}

// Where lines fill the rows in order, a wrong guess would move every score to another player.
function kindOfFirstLine([line, next], mode) {
  if (!next || !line.words.length || line.names.length || line.scores.some(Boolean)) return "row";
  if (mode !== "by-position") return "heading";
  if (line.words.every((word) => NO_SCORE.test(word))) return "row";
  return HEADING.test(line.text) ? "heading" : "unclear";
}

// Returns how the lines were matched, the `fills` ({row, line, values, button}), the lines `leftOut`
// ({line, why}), any `heading`, and how many lines were `beyond` the rows, or empty rows `below`.
// If the first line is `unclear`, nothing is filled.
export function planPaste(text, start, column) {
  const rows = allRows();
  const page = describePage(rows);
  const lines = linesIn(text).map((line) => readLine(line, page));
  const mode = modeOf(lines, page);
  const first = kindOfFirstLine(lines, mode);
  const plan = { heading: first === "heading" ? lines.shift() : null, mode, fills: [], leftOut: [], beyond: 0, below: 0 };
  if (first === "unclear") return { ...plan, unclear: lines[0] };
  const following = rows.slice(rows.indexOf(start));
  const used = new Map();

  // A match that is named again gets its next game.
  function rowIn(matches, line) {
    const { match, why } = matchAmong(matches);
    if (!match) return { why };
    const key = `${match.dataset.match} ${line.names.length === 1 ? line.names[0] : ""}`;
    const game = used.get(key) ?? Number(start.dataset.game);
    used.set(key, game + 1);
    return { row: match.querySelector(`[data-game="${game}"]`), why: "no-row" };
  }

  function place(line, index) {
    if (plan.mode === "by-position") return { row: following[index], scores: line.scores };
    if (plan.mode === "by-table") return { ...rowIn((line.scores[0] && page.byTable.get(line.scores[0])) || [], line), scores: line.scores.slice(1) };
    const [own = [], ...others] = line.names.map((name) => page.byName.get(name));
    return { ...rowIn([...new Set(own)].filter((match) => others.every((some) => some.includes(match))), line), scores: line.scores };
  }

  lines.forEach((line, index) => {
    if (!line.text) return;
    const { row, why, scores } = place(line, index);
    if (!row && !why) return (plan.beyond += 1);
    if (!row) return plan.leftOut.push({ line, why });
    if (!scores.some(Boolean) && !line.words.length) return;
    if (!boxesOf(row).length) return plan.leftOut.push({ line, why: "closed" });
    const named = plan.mode === "by-name";
    const values = named ? byNames(row, line) : !line.words.length && inOrder(row, scores, plan.mode === "by-table" ? 0 : column);
    // A button is in seat order, so it cannot stand for a line that names the players the other way round.
    const seatOrder = !named || line.names[0] === nameKey(namesOf(row)[0]);
    const label = labelKey(seatOrder ? line.last : (scoresIn(line.last) ?? []).reverse().join("-"));
    const button = values && values.every(Boolean) && buttonsOf(row).find((one) => labelKey(one.value) === label);
    if (button || (values && !values.includes("?"))) plan.fills.push({ row, line, values, button });
    else plan.leftOut.push({ line, why: "unreadable" });
  });
  if (plan.mode === "by-position") plan.below = following.slice(lines.length).filter(needsResult).length;
  return plan;
}
