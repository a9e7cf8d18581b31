// Reads what is typed or pasted into the grid. The server has the last word on each number.

const NUMBER = String.raw`[-−]?(?:\d*½|\d+(?:[.,]\d+)*|\.\d+)`;
// A dash straight after a number, or with spaces around it, separates. Any other is a minus sign.
const SEPARATOR = String.raw`[-–—]\s*|\s+[-–—]\s+|\s+`;
const NEXT_SCORE = new RegExp(`^(${NUMBER})(?:$|(?:${SEPARATOR})(?=.))`);

// "16-14" and "16 14" are two scores, "-3--5" is -3 and -5. Returns null for any other text.
export function scoresIn(text) {
  let rest = text.trim();
  if (/^1\/2\s*[-–—]\s*1\/2$/.test(rest)) return ["½", "½"];
  const scores = [];
  while (rest) {
    const found = NEXT_SCORE.exec(rest);
    if (!found) return null;
    scores.push(found[1]);
    rest = rest.slice(found[0].length);
  }
  return scores;
}

export const numberIn = (score) => Number(score.replace("−", "-").replace(",", ".").replace("½", ".5") || NaN);

// The form in which names are compared: without case, accents or punctuation.
export const fold = (text) =>
  text.normalize("NFKD").toLowerCase().replace(/[\u0300-\u036f]/g, "").replace(/[\s,.'’]+/g, " ").trim();

// "Lovelace, Ada" is "Ada Lovelace".
export const nameKey = (name) => fold(name).split(" ").sort().join(" ");

// "1-0" is the button "1–0", and "1/2 - 1/2" is "½–½".
export const labelKey = (label) => label.toLowerCase().replace(/1\/2/g, "½").replace(/[–—−]/g, "-").replace(/\s*-\s*/g, "-").trim();

// The lines of a paste, each with its number and cells. Empty lines at the end are dropped.
export function linesIn(text) {
  const unquoted = (cell) => cell.trim().replace(/^"(.*)"$/, (_all, inner) => inner.replace(/""/g, '"'));
  const lines = text.split(/\r\n|\r|\n/).map((line, index) => ({
    number: index + 1,
    text: line.replace(/\s+/g, " ").trim().slice(0, 60),
    cells: line.split("\t").map(unquoted),
  }));
  while (lines.length && !lines[lines.length - 1].text) lines.pop();
  return lines;
}
