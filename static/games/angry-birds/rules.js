// The card battle's rules, so that the score sheet works offline. Actions are not validated,
// because the sheet offers only legal ones. In a heap, null is a card not yet seen.

const CAPACITIES = ["power", "distance", "precision", "rarity", "height"];
const MATERIALS = ["wood", "stone", "ice"];

export const isPig = (card) => card.kind === "pig";
export const built = (seat) => seat.structures.flatMap(({ base, roof, pigs }) => [...base, roof, ...pigs]);

export class Table {
  constructor({ cards, players, options }) {
    const share = Math.floor(cards.length / players);
    this.deck = cards;
    this.options = options;
    this.capacities = options.height_in_duels ? CAPACITIES : CAPACITIES.slice(0, -1);
    this.seats = Array.from({ length: players }, () => ({ heap: Array(share).fill(null), won: [], structures: [] }));
    this.phase = "duel";
    this.leader = 0;
    this.winner = null;
    this.unclaimed = [];
    this.seen = new Set();
  }

  get stillIn() {
    return [...this.seats.keys()].filter((number) => !this.seats[number].out);
  }

  // Who must show a card now, each with that card if it is known.
  get toShow() {
    const contestants = { duel: this.stillIn, sling: this.shooters }[this.phase] ?? [];
    return new Map(contestants.map((number) => [number, this.refilled(number).heap[0]]).filter(([, top]) => top !== undefined));
  }

  get turn() {
    if (this.phase === "duel") return this.seatsFrom(this.leader).find((number) => this.toShow.has(number));
    return ["build", "pig"].includes(this.phase) ? this.winner : null;
  }

  get unknownCards() {
    return this.deck.filter((card) => !this.seen.has(card));
  }

  get buildable() {
    const piles = MATERIALS.map((material) => this.seats[this.winner].won.filter((card) => card.material === material));
    return piles.filter((pile) => pile.length >= 3);
  }

  get finaleAllowed() {
    const between = this.phase === "duel" && !this.unclaimed.length;
    return between && !this.finale && this.stillIn.length === 2 && !this.seats.some((seat) => seat.structures.length);
  }

  get scores() {
    const heapsCount = !this.wonFinale || this.options.turnover;
    return this.seats.map((seat) => seat.won.length + built(seat).length + (heapsCount ? seat.heap.length : 0));
  }

  // Takes an action in record notation, or "decline" for a winner who does not build.
  push(action) {
    const [verb, ...words] = action.split(" ");
    const cards = (ids) => ids.map((id) => this.deck.find((card) => card.id === id));
    this.taken = null;
    if (verb === "duel") this.duel(words[0], cards(words.slice(1)));
    if (verb === "sling") this.sling(cards(words));
    if (verb === "build") this.build(cards(words));
    if (verb === "pig") this.shelter(cards(words)[0], Number(words[1] ?? this.seats[this.winner].structures.length) - 1);
    if (verb === "resign") this.resign(words[0] - 1);
    if (verb === "finale") this.finale = true;
    if (["decline", "time"].includes(verb) && this.phase === "build") this.nextTurn();
    if (verb === "time") this.phase = "over";
  }

  duel(capacity, cards) {
    this.winner = null;
    const best = this.show(capacity, cards);
    if (best.length === 1) this.winDuel(best[0]);
    else this.resolveTie();
  }

  sling(cards) {
    this.shooters = this.show("height", cards);
    if (this.shooters.length === 1) this.shoot(this.shooters[0]);
    else this.resolveTie();
  }

  build(cards) {
    const seat = this.seats[this.winner];
    seat.won = seat.won.filter((card) => !cards.includes(card));
    seat.structures.push({ base: cards.slice(0, 2), roof: cards[2], pigs: [] });
    this.wonFinale = this.finale && seat.structures.length === 2;
    if (this.wonFinale) this.phase = "over";
    else if (!this.finale && seat.won.some(isPig)) this.phase = "pig";
    else this.nextTurn();
  }

  shelter(pig, structure) {
    const seat = this.seats[this.winner];
    seat.won = seat.won.filter((card) => card !== pig);
    this.sheltering = seat.structures[structure];
    this.sheltering.pigs.push(pig);
    this.shooters = this.stillIn.filter((number) => number !== this.winner);
    this.phase = "sling";
    if (!this.toShow.size) this.nextTurn();
  }

  resign(number) {
    this.seats[number] = { heap: [], won: [], structures: [], out: true, resigned: true };
    if (this.stillIn.length === 1) this.phase = "over";
    else if (this.phase !== "duel" && number === this.winner) this.cancelContest();
    else if (this.unclaimed.length) this.resolveTie();
    else if (this.phase === "sling" && !this.toShow.size) this.nextTurn();
    else if (this.phase === "duel") this.leader = this.firstStillIn(this.leader);
  }

  show(capacity, cards) {
    const shown = [...this.toShow.keys()].map((number, n) => [number, cards[n]]);
    for (const [number, card] of shown) {
      const seat = this.refilled(number);
      this.seats[number] = { ...seat, heap: seat.heap.slice(1) };
      this.seen.add(card);
    }
    this.unclaimed.push(...shown);
    const best = Math.max(...cards.map((card) => card[capacity]));
    return shown.filter(([, card]) => card[capacity] === best).map(([number]) => number);
  }

  resolveTie() {
    const able = [...this.toShow.keys()];
    if (!able.length) this.cancelContest();
    else if (able.length === 1 && this.phase === "duel") this.winDuel(able[0]);
    else if (able.length === 1) this.shoot(able[0]);
  }

  winDuel(winner) {
    this.claim(winner, "won");
    this.winner = winner;
    this.phase = "build";
    if (!this.buildable.length) this.nextTurn();
  }

  shoot(shooter) {
    if (isPig(new Map(this.unclaimed).get(shooter))) {
      this.claim(shooter, "heap", this.seats.flatMap(built));
      for (const seat of this.seats) seat.structures = [];
    } else {
      this.claim(shooter, "won", [this.sheltering.pigs.pop()]);
    }
    this.nextTurn();
  }

  claim(number, pile, more = []) {
    this.taken = { seat: number, cards: [...this.unclaimed.map(([, card]) => card), ...more] };
    this.seats[number][pile].push(...this.taken.cards);
    this.unclaimed = [];
  }

  cancelContest() {
    for (const [number, card] of this.unclaimed) {
      if (!this.seats[number].resigned) this.seats[number].heap.push(card);
    }
    this.unclaimed = [];
    this.nextTurn();
  }

  nextTurn() {
    for (const number of this.stillIn) this.seats[number].out = !this.refilled(number).heap.length;
    this.phase = this.stillIn.length > 1 ? "duel" : "over";
    const winnerLeads = this.options.winner_leads && this.winner !== null;
    this.leader = this.firstStillIn(winnerLeads ? this.winner : this.leader + 1);
  }

  // The seat with an empty heap refilled from won cards or a structure, if any.
  refilled(number) {
    const seat = this.seats[number];
    if (seat.heap.length || seat.out) return seat;
    if (this.options.turnover && seat.won.length) return { ...seat, heap: seat.won, won: [] };
    if (!seat.structures.length) return seat;
    const { base, roof, pigs } = seat.structures[seat.structures.length - 1];
    return { ...seat, heap: [roof, ...base, ...pigs], structures: seat.structures.slice(0, -1) };
  }

  seatsFrom(first) {
    return this.seats.map((_, step) => (first + step) % this.seats.length);
  }

  firstStillIn(first) {
    return this.seatsFrom(first).find((number) => !this.seats[number].out);
  }
}
