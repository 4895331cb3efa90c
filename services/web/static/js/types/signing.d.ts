// Signed matches and their records. docs/record-format.md has the meaning of the stored fields.

/** A bound and an outcome. */
type Draw = number[];

interface StoredCommand {
  type: string;
  action?: Action & { key?: string; chain?: string };
  expected_version?: number;
  /** On a scoresheet, whose action it is. */
  seat?: number;
  link?: string;
  signature?: string;
}

interface Envelope {
  stream: string;
  version: number;
  at: number;
  type: string;
  // biome-ignore lint/suspicious/noExplicitAny: each type of event has its own fields.
  data: any;
  cause?: { by: string; command: StoredCommand; draws?: Draw[] };
  last?: boolean;
  salt?: string;
}

interface MatchTerms {
  game: string;
  rules_version: number;
  seats: number;
  signed?: boolean;
  hidden?: boolean;
  takebacks?: boolean;
  scoresheet?: { chance: "typed" | "fair"; names: { name_hash: string }[] };
  start?: { origin?: { match: string } };
}

/** A seat as the events leave it. */
interface SeatHistory {
  player: string | null;
  /** Whether the server says that it plays this seat itself. */
  builtIn: boolean;
  entropy: string | null;
  /** What it joined with. */
  firstKey: string | null;
  firstChain: string | null;
  key: string | null;
  vouched: boolean;
  /** Its chain, while it has one: the commitment, the seed that it was given after, and the links given. */
  chain: { first: string; tip: string; after: string; given: number } | null;
  link: string | null;
  chainDue: boolean;
  out: boolean;
  lastExpected: number;
  /** The version at which its last action was stored. */
  lastActed: number;
}

/** A command, which each of its versions shares. */
interface HistoryStep {
  version: number;
  /** The number of the last move so far, which is this one if `isMove`. */
  move: number;
  isMove: boolean;
  /** Whose it is, or -1. */
  seat: number;
  command: StoredCommand;
  draws: Draw[];
  /** The key that its seat had before it. */
  key: string | null;
  /** Whether each of the seat's keys so far was vouched for by the one before. */
  vouched: boolean;
  /** How many of its draws its events show as dice. */
  rolls: number;
}

interface HistoryFault {
  kind: keyof typeof import("../signing/wording.js").FAULTS;
  version: number;
}

/** A point of a match's history. */
interface Seen {
  version: number;
  hash: string;
  move?: number;
}

/** What this browser keeps of a match. */
interface StoredMatch {
  /** By the commitment of the seed that it was given for. */
  entropy?: Record<string, string | undefined>;
  receipts?: Receipt[];
  /** The one that came with the answer to its last action. */
  lastReceipt?: Receipt;
  /** The player for whom the server took a join from here that had a key. */
  joined?: string;
  /** A key that came from another device, and the one that is to replace it. */
  retiring?: { old: string; key: string };
  /** The newest point that was checked. */
  seen?: Seen;
  /** The last action that the server said it had taken. */
  accepted?: { version: number; signature: string };
  /** Actions that were signed here and are not in the history so far. */
  unrecorded?: { signature: string; version: number; link: boolean }[];
  /** While hands are hidden: the type and data of each event, by version less one. */
  shown?: [string, unknown][];
  shownTo?: number;
  /** History that was seen here and is gone, with the receipts for it. */
  lost?: { seen: Seen; receipts: Receipt[] }[];
  /** The alarms that the player has chosen to play on after. */
  dismissed?: string[];
  /** When it was last written. */
  at?: number;
}

interface Alarm {
  /** The same each time that it is found. */
  id: string;
  kind: HistoryFault["kind"];
  version: number;
}
