// The card battle's score sheet. A step is an action in record notation, or "decline".
import { button, html, say, svg } from "../../js/drawing.js";
import { runSheet } from "../../js/sheet.js";
import { isPig, Table } from "./rules.js";

function face(card) {
  const drawing = svg("svg", { "aria-hidden": "true" }, svg("use", { href: `#${card.kind}` }));
  return [drawing, html("b", {}, card.id), " ", html("span", {}, card.name)];
}

const cardButton = (card, onPress, more = {}) =>
  button(face(card), onPress, { class: `playing-card ${card.material}`, "data-card": card.id, ...more });

// A duel or a slingshot: ask for each card that is not known, and fill in the rest.
function showing(sheet, table) {
  const duel = table.phase === "duel";
  const contestants = [...table.toShow];
  const filledIn = (taps) => {
    const tapped = taps.slice(duel ? 1 : 0);
    return contestants.map(([, known]) => known ?? tapped.shift());
  };
  const go = (taps) => {
    const cards = filledIn(taps);
    if (cards.includes(undefined)) return sheet.tap(taps);
    sheet.push([duel ? `duel ${taps[0]}` : "sling", ...cards.map((card) => card.id)].join(" "));
  };

  const cards = filledIn(sheet.taps);
  const shown = contestants.map(([seat], n) =>
    html("li", {}, html("div", { class: `playing-card ${cards[n]?.material ?? "unknown"}` }, ...(cards[n] ? face(cards[n]) : ["?"])), sheet.names[seat]),
  );
  const play = [html("ul", { class: "shown" }, ...shown)];
  if (duel && !sheet.taps.length) {
    const choices = table.capacities.map((capacity) => button(say(capacity), () => go([capacity]), { class: "capacity" }));
    if (table.finaleAllowed) choices.push(button(say("finale"), () => sheet.push("finale"), { class: "quiet whole-row" }));
    return { play, choices, prompt: say(table.unclaimed.length ? "tied" : "name", { name: sheet.names[table.turn] }) };
  }
  const asked = contestants[cards.indexOf(undefined)]?.[0];
  if (asked === undefined) {
    return { play, prompt: say("known"), choices: [button(say("shoot"), () => go([]), { class: "primary" })] };
  }
  const possible = table.unknownCards.filter((card) => !sheet.taps.includes(card));
  return {
    play,
    turn: asked,
    prompt: say("show", { capacity: say(duel ? sheet.taps[0] : "sling"), name: sheet.names[asked] }),
    choices: possible.map((card) => cardButton(card, () => go([...sheet.taps, card]))),
  };
}

function building(sheet, table) {
  const pick = (card) => {
    const others = sheet.taps.filter((other) => other !== card && other.material === card.material);
    const cards = sheet.taps.includes(card) ? others : [...others, card];
    if (cards.length < 3) sheet.tap(cards);
    else sheet.push(`build ${cards.map(({ id }) => id).join(" ")}`);
  };
  const piles = table.buildable.flatMap((pile) => [
    html("p", { class: "whole-row muted" }, say(pile[0].material)),
    ...pile.map((card) => cardButton(card, () => pick(card), { "aria-pressed": sheet.taps.includes(card) })),
  ]);
  const decline = button(say("decline"), () => sheet.push("decline"), { class: "whole-row" });
  return { prompt: say("build", { name: sheet.names[table.winner] }), choices: [...piles, decline] };
}

function sheltering(sheet, table) {
  const { won, structures } = table.seats[table.winner];
  const [pig] = sheet.taps;
  if (pig) {
    const choices = structures.map(({ base, roof }, n) => {
      const label = `${say(roof.material)}: ${[...base, roof].map(({ id }) => id).join(" ")}`;
      return button(label, () => sheet.push(`pig ${pig.id}${n + 1 < structures.length ? ` ${n + 1}` : ""}`), { class: "whole-row" });
    });
    return { prompt: say("under"), choices };
  }
  const pick = (card) => (structures.length > 1 ? sheet.tap([card]) : sheet.push(`pig ${card.id}`));
  const choices = won.filter(isPig).map((card) => cardButton(card, () => pick(card)));
  return { prompt: say("pig", { name: sheet.names[table.winner] }), choices };
}

function count(table, number) {
  const { heap, won, structures, out, resigned } = table.seats[number];
  if (out) return `${table.scores[number]}, ${say(resigned ? "resigned" : "out")}`;
  if (table.phase === "over") return `${table.scores[number]}`;
  const pigs = structures.flatMap((structure) => structure.pigs).length;
  const piles = [["heap", heap.length], ["won", won.length], ["structures", structures.length], ["pigs", pigs]];
  return piles.filter(([, count], n) => n < 2 || count).map(([pile, count]) => say(pile, { count })).join(", ");
}

const PHASES = { duel: showing, sling: showing, build: building, pig: sheltering, over: () => ({ over: true }) };

runSheet((sheet) => {
  const table = new Table(sheet.start);
  sheet.steps.forEach((step) => table.push(step));
  const now = PHASES[table.phase](sheet, table);
  const { taken } = table;
  const notes = [
    taken && say("took", { name: sheet.names[taken.seat], cards: taken.cards.map(({ id }) => id).join(", ") }),
    table.finale && !now.over && say("in-finale"),
  ].filter(Boolean);
  const resignations = table.stillIn.map((seat) => [say("resigns", { name: sheet.names[seat] }), `resign ${seat + 1}`]);
  return {
    turn: table.turn,
    ...now,
    play: [html("p", { class: "muted" }, notes.join(" ")), ...(now.play ?? [])],
    calls: now.over ? [] : [...resignations, [say("time"), "time"]],
    counts: sheet.names.map((_, number) => count(table, number)),
    scores: table.scores,
    text: sheet.steps.filter((step) => step !== "decline").join("\n"),
  };
});
