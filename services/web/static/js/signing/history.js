// Follows a match's events, and checks all that needs no game's rules: keys, signatures, links, seeds and dice.
// The witness and the checker of records share it. A fault is noted and the history goes on, since play may too.
import { hmac, isHex, isSeatKey, isSigned, sha256 } from "./crypto.js";
import { chanceKey, derive, isGameOfTurns, takeShownDice } from "./dice.js";
import { moveMessage } from "./messages.js";

const MAX_SEATS = 100;
const OTHER_MOVES = ["clock-expired", "seat-resigned"];
/** The events that only a seat's own action brings. */
const OWN_ACTIONS = new Map([
  ["seat-resigned", "resign"],
  ["seat-ready", "seat-ready"],
  ["seat-key-replaced", "seat-key"],
  ["seat-chain-committed", "seat-chain"],
  ["seat-takeback-asked", "seat-takeback-ask"],
  ["seat-takeback-accepted", "seat-takeback-accept"],
  ["seat-takeback-declined", "seat-takeback-decline"],
]);
const WORTH_NOTING = /^(seat-(key-replaced|chain-lapsed|code-issued|forfeited)|seed-committed|match-rewound|ruling-)/;

/** @returns {SeatHistory} */
const emptySeat = () => ({
  player: null,
  builtIn: false,
  entropy: null,
  firstKey: null,
  firstChain: null,
  key: null,
  vouched: true,
  chain: null,
  link: null,
  chainDue: false,
  out: false,
  lastExpected: 0,
  lastActed: 0,
});

/** @param {SeatHistory} seat */
export const isAwaited = ({ chainDue, chain }) => chainDue || chain?.given === 0;

export class History {
  /** @type {MatchTerms} */
  terms = { game: "", rules_version: 0, seats: 0 };
  /** @type {SeatHistory[]} */
  seats = [];
  /** @type {{ hash: string, step: HistoryStep, lastMover: number, out: boolean[] }[]} By version less one. */
  versions = [];
  /** @type {HistoryFault[]} */
  faults = [];
  /** @type {Envelope[]} Rulings, rewinds, new seeds, and whatever weakens a seat. */
  notable = [];
  /** @type {{ commitment: string, checks: ((seed: string) => void)[] }[]} Oldest first. */
  unrevealed = [];
  commitment = "";
  started = false;
  ended = false;
  atCommandEnd = true;
  /** Of the last new seed, and of the last seat or chain. */
  seedVersion = 0;
  chainsVersion = 0;
  /** How many draws were made, and of how many commands they were derived again. */
  drawn = 0;
  derivedSteps = 0;
  /** The seat that sent the last game action, unless there has been a rewind since. */
  #lastMover = -1;
  /** @type {Map<string, number>} Who has held each key and chain. */
  #holders = new Map();
  #commitments = new Set();
  /** @type {{ to: number, since: number, awaited: Set<number> } | null} The takeback that was last asked for. */
  #takeback = null;
  /** @type {Draw[]} */
  #unshown = [];
  /** @type {History["unrevealed"][number] | undefined} The seed of the present command. */
  #seed;

  /**
   * @param {string} id
   * @param {object} [settings]
   * @param {number} [settings.seenBy] The seat as which the events are seen, while hands are hidden.
   * @param {number} [settings.checkedThrough] Signatures up to this version are known to be good.
   */
  constructor(id, { seenBy, checkedThrough = 0 } = {}) {
    this.id = id;
    this.seenBy = seenBy;
    this.concealed = seenBy !== undefined;
    this.checkedThrough = checkedThrough;
  }

  get version() {
    return this.versions.length;
  }

  /** Each command, oldest first. */
  get steps() {
    return [...new Set(this.versions.map(({ step }) => step))];
  }

  /** @param {number} version @returns {string | undefined} */
  hashAt(version) {
    return this.versions[version - 1]?.hash;
  }

  /** The command of a version, or else the last. @param {number} version @returns {HistoryStep | undefined} */
  stepAt(version) {
    return this.versions[Math.min(version, this.version) - 1]?.step;
  }

  /** Takes the next event. Its hash is the caller's to check. @param {Envelope} event @param {string} hash */
  add(event, hash) {
    const version = this.version + 1;
    const step = this.#stepOf(event, version);
    this.versions.push({ hash, step, lastMover: this.#lastMover, out: [] });
    try {
      if (this.atCommandEnd !== Boolean(event.cause) || (version === 1) !== (event.type === "match-created"))
        this.#fault("malformed");
      if (event.cause) this.#begin(step);
      if (event.salt !== undefined) this.#checkSaltLater(event.salt);
      this.#checkSender(event, step);
      this.#checkConsent(event, step);
      this.#apply(event);
      if (event.cause) this.#checkDrawsLater(step);
      if (!this.concealed && this.terms.scoresheet?.chance !== "typed") this.#checkShownDice(event, step);
      if (event.last && this.ended && this.unrevealed.length) this.#fault("unrevealed");
    } catch (error) {
      if (!(error instanceof TypeError || error instanceof RangeError)) throw error;
      this.#fault("malformed");
    }
    this.atCommandEnd = Boolean(event.last);
    Object.assign(this.versions[version - 1], { lastMover: this.#lastMover, out: this.seats.map(({ out }) => out) });
    if (WORTH_NOTING.test(event.type)) this.notable.push(event);
  }

  /** @param {HistoryFault["kind"]} kind */
  #fault(kind, version = this.version) {
    this.faults.push({ kind, version });
  }

  /** @param {Envelope} event @param {number} version @returns {HistoryStep} */
  #stepOf({ cause, type, data }, version) {
    const before = this.stepAt(version - 1);
    if (before && !cause) return before;
    const command = cause?.command ?? { type: "" };
    const isMove = command.type === "act" || (this.started && OTHER_MOVES.includes(type));
    const sender = this.terms.scoresheet
      ? (command.seat ?? -1)
      : this.seats.findIndex(({ player }) => player && player === cause?.by);
    const seat = command.type === "judge-deadline" && this.seats[data?.seat] ? data.seat : sender;
    const [move, draws] = [(before?.move ?? 0) + Number(isMove), Array.isArray(cause?.draws) ? cause.draws : []];
    const { key = null, vouched = true } = this.seats[seat] ?? {};
    return { version, move, isMove, seat, command, draws, key, vouched, rolls: 0 };
  }

  /** @param {HistoryStep} step */
  #begin({ command, seat: number, draws }) {
    const { type, action, expected_version: expected, link, signature } = command;
    const seat = this.seats[number];
    this.#seed = this.unrevealed.at(-1);
    this.#unshown = [...draws];
    if (!["act", "seat-act", "resign"].includes(type)) return;
    if (!seat) return this.#fault("stranger");
    if (type === "act" && this.seats.some(isAwaited)) this.#fault("early");
    const hidden = this.concealed && type === "act" && !action && number !== this.seenBy;
    const optional = hidden || (type === "seat-act" && action?.type === "seat-key");
    if (seat.key && signature === undefined && !optional) this.#fault("unsigned");
    if (signature !== undefined) this.#checkSignature(seat, command);
    const first = type === "seat-act" && action?.type === "seat-ready";
    const inRun = this.versions[(expected ?? 0) - 1]?.lastMover === number;
    if (link !== undefined) {
      const surplus = inRun && isGameOfTurns(this.terms);
      const due = first ? seat.chain?.given === 0 && this.mayGetReady() : type === "act" && !surplus;
      if (!seat.chain || !due || !isHex(link) || sha256(link) !== seat.chain.tip) this.#fault("link");
      if (seat.chain) Object.assign(seat.chain, { tip: link, given: seat.chain.given + 1 });
      seat.link = link;
    } else if (first || (type === "act" && seat.chain && !inRun)) this.#fault("link");
    Object.assign(seat, { lastExpected: expected ?? seat.lastExpected, lastActed: this.version });
    if (type === "act") this.#lastMover = number;
  }

  /** @param {SeatHistory} seat @param {StoredCommand} command */
  #checkSignature({ key, lastExpected }, { action, expected_version: expected = 0, link, signature }) {
    if (expected <= lastExpected || expected < this.seedVersion) return this.#fault("replayed");
    if (this.version <= this.checkedThrough) return;
    const seen = expected < this.version && this.hashAt(expected);
    if (!seen || !isSigned(key, moveMessage(this.id, seen, link, action), signature)) this.#fault("forged");
  }

  /**
   * Whether every seat is taken and has its chain, so that a first link can steer nothing. A given position may
   * have seats that stay empty, and only the rules know which.
   */
  mayGetReady() {
    return this.seats.every(({ player, out, chainDue }) => (player || out || this.terms.start) && !chainDue);
  }

  /** @param {Envelope} event @param {HistoryStep} step */
  #checkSender({ type, data, cause }, { command, seat }) {
    const wanted = OWN_ACTIONS.get(type);
    const sent = command.type === "seat-act" ? command.action : command;
    if (!wanted) return cause && command.type === "seat-act" && this.#fault("mismatch");
    const { key, chain } = command.action ?? {};
    const vouched = wanted === "seat-key" ? command.signature !== undefined : undefined;
    const same = data.key === key && data.chain === chain && data.vouched === vouched;
    if (!cause || data.seat !== seat || sent?.type !== wanted || !same) this.#fault("mismatch");
  }

  /** A seat's action rewinds only with the consent of every other person. @param {Envelope} event @param {HistoryStep} step */
  #checkConsent({ type, data }, { command, seat }) {
    if (type === "seat-takeback-asked") {
      const people = this.seats.flatMap(({ player, builtIn, out }, each) => (player && !builtIn && !out ? [each] : []));
      this.#takeback = { to: data.to_version, since: this.version, awaited: new Set(people) };
    }
    const asked = this.#takeback;
    const consents = type === "seat-takeback-accepted" && (command.expected_version ?? 0) >= (asked?.since ?? 0);
    if (type === "seat-takeback-asked" || consents) asked?.awaited.delete(seat);
    if (type === "match-rewound" && command.type === "seat-act")
      if (!this.terms.takebacks || asked?.awaited.size !== 0 || asked.to !== data.to_version) this.#fault("mismatch");
    if (type === "match-rewound" || type === "seat-takeback-declined") this.#takeback = null;
  }

  /** @param {number} seat @param {unknown} value @param {boolean} wellFormed */
  #hold(seat, value, wellFormed) {
    if (!this.terms.signed || !wellFormed || (this.#holders.get(String(value)) ?? seat) !== seat) this.#fault("key");
    this.#holders.set(String(value), seat);
  }

  /** @param {number} seat @param {string} chain @param {string} after */
  #takeChain(seat, chain, after) {
    this.#hold(seat, chain, isHex(chain) && Boolean(this.seats[seat].key));
    Object.assign(this.seats[seat], { chain: { first: chain, tip: chain, after, given: 0 }, chainDue: false });
    this.chainsVersion = this.version;
  }

  /** @param {string} commitment */
  #commit(commitment) {
    if (!isHex(commitment) || this.#commitments.has(commitment)) this.#fault("seed");
    this.#commitments.add(commitment);
    this.commitment = commitment;
    this.unrevealed.push({ commitment, checks: [] });
  }

  /** @param {Envelope} event */
  #apply({ type, data }) {
    const seat = this.seats[data.seat];
    switch (type) {
      case "match-created":
        if (this.version > 1 || !(data.terms.seats <= MAX_SEATS)) return this.#fault("malformed");
        this.terms = data.terms;
        this.seats = Array.from({ length: data.terms.seats }, emptySeat);
        return this.#commit(data.commitment);
      case "seat-taken":
        if (seat.player || this.started) return this.#fault("taken");
        Object.assign(seat, { player: data.player, entropy: data.entropy_hash });
        seat.builtIn = Boolean(data.bot) && data.bot !== "external";
        seat.key = seat.firstKey = data.key ?? null;
        seat.firstChain = data.chain ?? null;
        this.chainsVersion = this.version;
        if (data.key !== undefined) this.#hold(data.seat, data.key, isSeatKey(data.key));
        return data.chain !== undefined && this.#takeChain(data.seat, data.chain, "");
      case "seat-chain-committed":
        if (!seat.chainDue) this.#fault("late-chance");
        return this.#takeChain(data.seat, data.chain, this.commitment);
      case "seat-key-replaced":
        this.#hold(data.seat, data.key, isSeatKey(data.key));
        return Object.assign(seat, { key: data.key, vouched: seat.vouched && data.vouched, chain: null });
      case "seat-resigned":
      case "seat-forfeited":
      case "seat-chain-lapsed":
        seat.out ||= type !== "seat-chain-lapsed";
        if (isAwaited(seat)) return Object.assign(seat, { chain: null, chainDue: false });
        return type === "seat-chain-lapsed" && this.#fault("late-chance");
      case "seed-entropy-added":
        if (this.terms.signed) this.#fault("late-chance");
        return Object.assign(seat, { entropy: data.entropy_hash });
      case "match-started":
        if (this.seats.some(isAwaited) && this.seats.filter(({ out }) => !out).length > 1) this.#fault("early");
        return Object.assign(this, { started: true });
      case "match-finished":
      case "match-voided":
        return Object.assign(this, { ended: true });
      case "match-rewound":
        for (const [number, each] of this.seats.entries()) each.out = this.versions[data.to_version - 1].out[number];
        this.#lastMover = -1;
        return Object.assign(this, { ended: false });
      case "seed-committed":
        this.seedVersion = this.version;
        for (const each of this.seats) Object.assign(each, { chain: null, chainDue: Boolean(each.key) && !each.out });
        return this.#commit(data.commitment);
      case "seed-revealed": {
        const oldest = this.unrevealed.shift();
        if (!isHex(data.seed) || sha256(data.seed) !== oldest?.commitment) return this.#fault("seed");
        for (const check of oldest.checks) check(data.seed);
      }
    }
  }

  /** @param {Envelope} event @param {HistoryStep} step */
  #checkShownDice(event, step) {
    const rolls = takeShownDice(this.terms, event, this.#unshown);
    if (rolls === null) this.#fault("dice");
    step.rolls += rolls ?? 0;
  }

  /** @param {string} salt */
  #checkSaltLater(salt) {
    const { version } = this;
    this.#seed?.checks.push((seed) => {
      if (hmac(seed, "turnlog-salt-2", this.id, version).slice(0, 32) !== salt) this.#fault("malformed", version);
    });
  }

  /** After the command's first event, since a join's own entropy counts. @param {HistoryStep} step */
  #checkDrawsLater({ version, draws }) {
    if (!draws.length) return;
    const counter = this.drawn;
    const entropy = this.seats.map((seat) => seat.entropy);
    const links = this.terms.signed ? this.seats.map((seat) => seat.link) : null;
    this.drawn += draws.length;
    const possible = draws.every(([bound, outcome]) => Number.isSafeInteger(bound) && outcome >= 0 && outcome < bound);
    if (!possible || !this.#seed) return this.#fault("dice");
    this.#seed.checks.push((seed) => {
      const key = chanceKey(seed, this.id, entropy, links);
      if (draws.some(([bound, outcome], n) => derive(key, counter + n, bound) !== outcome))
        this.#fault("dice", version);
      this.derivedSteps++;
    });
  }
}
