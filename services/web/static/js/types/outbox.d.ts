// What the outbox holds. See outbox/queue.js.

interface NewOutboxEntry {
  /** What it is about, such as a match or a table. A slot holds one entry, and a later one replaces it. */
  slot: string;
  kind: "move" | "result";
  method: string;
  path: string;
  /** With the `expected_version` that its author saw. */
  body: Fields;
  /** For people: what it is about, and what was entered. Neither ends in a full stop. */
  title: string;
  typed: string;
  /** The path of the page on which it can be entered again. */
  page: string;
}

interface OutboxEntry extends NewOutboxEntry {
  /** Its Idempotency-Key. */
  key: string;
  at: number;
  state: "waiting" | "signed-out" | "refused";
  refusal?: { slug?: string; detail: string; need?: Need };
}

interface OutboxChange {
  type: "changed" | "stored" | "refused";
  entry: OutboxEntry;
  /** The server's, once it is stored. */
  answer?: unknown;
}

/** A table's result, as the API takes or gives it. */
interface TypedResult {
  places?: Record<string, number>;
  scores?: Record<string, number> | null;
  games?: Record<string, number> | null;
  drawn_games?: number | null;
  forfeits: string[];
  provisional?: boolean;
}

/** A table as a form's page last showed it. */
interface SeenTable {
  path: string;
  round: number;
  number: number;
  version: number;
  entrants: string[];
  names: string[];
}

/** Its slot is the table's path in the API. */
interface ResultEntry extends NewOutboxEntry {
  result: TypedResult;
  /** What was in the form's boxes, and whose they were. */
  boxes: string[];
  entrants: string[];
}
