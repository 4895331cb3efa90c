// The API's answers, with the fields that the site reads.
// tests/js/test_api_types.py checks `Answers` against the server's OpenAPI document.

type Fields = Record<string, unknown>;
type MatchStatus = "open" | "running" | "paused" | "finished" | "void";

interface Action {
  type: string;
}

/** The parts of a match whose shape depends on its game. */
interface Game {
  position: Fields;
  action: Action;
  event: { type: string; data: Fields };
  options: Fields;
}

interface ClockTerms {
  move_seconds: number;
  bank_seconds: number;
  increment_seconds: number;
  max_timeouts: number;
}

interface MatchSummary {
  id: string;
  game: string;
  status: MatchStatus;
  seats: number;
  players: (string | null)[];
  names: (string | null)[];
  entrant_names: (string | null)[] | null;
  bots: (string | null)[];
  result: { places: number[] } | null;
  clock: ClockTerms | null;
  rated: boolean;
  spectator_delay_seconds: number;
  table: { tournament_id: string; number: number } | null;
  scoresheet: { chance: string } | null;
}

interface Match<G extends Game = Game> extends MatchSummary {
  version: number;
  hash: string;
  at: string;
  position: G["position"];
  legal: G["action"][];
  progress: number[];
  to_act: number[];
  out: number[];
  clock: (ClockTerms & { seats: { left_seconds: number; timeouts: number; running: boolean }[] }) | null;
  deadline: string | null;
  start_version: number;
  play_version: number;
  /** How many moves have been made, voided ones too. */
  moves: number;
  disputes: { seat: number; move?: number | null }[];
  commitment: string;
  may_add_entropy: number[];
  hidden: boolean;
  signed: boolean;
  signing: { key: string | null; vouched: boolean; chained: boolean }[];
  unready: number[];
  chain_due: number[];
  private: boolean;
  invite: string | null;
  created_by: string;
  takebacks: { may_ask: number[]; request: { seat: number; awaited: number[] } | null } | null;
  scoresheet: { chance: string; can_undo: boolean } | null;
}

type MatchEvent<G extends Game = Game> = G["event"] & {
  version: number;
  at: string;
  hash: string;
  /** The text that the hash covers, where that was asked for. */
  body?: string | null;
  draws?: number[][];
  text: string;
  /** Whether it is the last event of its command. */
  last: boolean;
  voided: boolean;
  /** The number of the move that it is part of. */
  move?: number | null;
  /** Who sent the command, on its first event. */
  by?: string | null;
  command?: { type: string; action?: Action; signature?: string } | null;
  reason?: string | null;
  /** The match after the command, on its last event, where that was asked for. */
  match?: Match<G> | null;
};

type PreviewedEvent<G extends Game = Game> = G["event"] & { text: string };

interface Accepted {
  version: number;
  events: MatchEvent[];
  match: Match;
  receipt?: Receipt | null;
}

/** What a scorer must type next. */
interface Need {
  needs: "die" | "card";
  count: number;
  seat: number | null;
  so_far: string[];
  cards: { id: string; text: string }[];
}

interface PositionPreview {
  match: Match;
  options: Fields;
}

interface Previews {
  version: number;
  previews: { action: unknown; events: PreviewedEvent[] | null; need?: Need | null }[];
}

interface Receipt {
  format?: number;
  stream: string;
  version: number;
  hash: string;
  issued_at: number;
  key: string;
  signature: string;
}

interface RecordReport {
  verdict: {
    outcome: "sound" | "unsound" | "uncheckable";
    summary: string;
    fault?: { version: number | null; why: string } | null;
  };
  signed_here: boolean;
  terms?: { options: Fields } | null;
  events?: MatchEvent[];
}

interface Message {
  id: string;
  room: "players" | "spectators" | "announcements";
  by: string;
  name: string;
  seat: number | null;
  text: string;
  at: string;
  version: number | null;
  move: number | null;
}

interface Talk {
  messages: Message[];
  next: string | null;
  room: Message["room"];
  on: boolean;
}

interface Announcements {
  current: Message | null;
  messages: Message[];
  talk_on: boolean;
}

interface LeaderboardEntry {
  rank: number;
  player_id: string;
  name: string;
  bot: string | null;
  rating: number;
  played: number;
  wins: number;
  provisional: boolean;
}

interface Leaderboard {
  entries: LeaderboardEntry[];
  next: string | null;
  recomputing: boolean;
}

interface GameStats {
  game: string;
  played: number;
  wins: number;
  leaderboard: { rating: number; established_rank: number | null } | null;
}

interface PastMatch {
  id: string;
  game: string;
  ended_at: string;
  place: number | null;
  opponents: { name: string | null }[];
  rating_before: { rating: number } | null;
  rating_after: { rating: number } | null;
  marks: string[];
}

interface Table {
  number: number;
  version: number;
  status: string;
  entrants: string[];
  names: string[];
  result: { places: Record<string, number>; forfeits: string[]; provisional: boolean } | null;
  report: { places: Record<string, number>; forfeits: string[]; reporter: string } | null;
}

interface ResultAnswer {
  table: Table;
  changes: { sentences: string[] } | null;
}

interface TurningPoint {
  version: number;
  move: number;
  seat: number;
  kind: "luck" | "choice";
  text: string;
  before: number[];
  after: number[];
  better: { action: Action; version: number; chance: number; gain: number } | null;
  better_text: string | null;
}

interface Analysis {
  status: "done";
  start: number[];
  moves: { version: number; chances: number[] }[];
  turning_points: TurningPoint[];
  accuracy: { matches: number; brier: number; brier_from_progress: number } | null;
}

/** The answer of each route whose answer the site reads. `{}` stands for a parameter of the path. */
interface Answers {
  "GET /v1/matches": { matches: MatchSummary[] };
  "POST /v1/matches": Match;
  "GET /v1/matches/{}": Match;
  "GET /v1/matches/{}/options": Fields;
  "POST /v1/matches/{}/commands": Accepted;
  "POST /v1/matches/{}/join": Match;
  "GET /v1/matches/{}/events": { events: MatchEvent[]; next: string | null };
  "GET /v1/matches/{}/analysis": Analysis | { status: "working"; progress: number; ahead: number };
  "GET /v1/matches/{}/previews": Previews;
  "GET /v1/matches/{}/receipt": Receipt;
  "GET /v1/matches/{}/replay": { events: MatchEvent[]; next: string | null };
  "GET /v1/matches/{}/rematch": { match: Match | null };
  "POST /v1/matches/{}/rematch": Match;
  "GET /v1/matches/{}/talk": Talk;
  "POST /v1/matches/{}/talk": Message;
  "GET /v1/tournaments/{}/announcements": Announcements;
  "POST /v1/records/check": RecordReport;
  "GET /v1/leaderboards/{}": Leaderboard;
  "PATCH /v1/players/{}": { name: string };
  "POST /v1/players/{}/codes": { code: string; expires_in_seconds: number };
  "POST /v1/players/{}/recovery": { phrase: string };
  "GET /v1/players/{}/status": { recoverable?: boolean };
  "POST /v1/invitations": { code: string };
  "GET /v1/players/{}/matches": { matches: PastMatch[]; next: string | null };
  "GET /v1/players/{}/ratings/{}": { points: { rating: number; number: number }[] };
  "GET /v1/players/{}/stats": { struck: boolean; games: GameStats[] };
  "POST /v1/tournaments": { id: string };
  "POST /v1/tournaments/join": { id: string; tournament_id: string };
  "PATCH /v1/tournaments/{}": { options?: Fields | null; rounds?: number | null };
  "POST /v1/tournaments/{}/entrants/import": Imported | ImportPreview;
  "GET /v1/tournaments/{}/rounds/{}": { version: number };
  "PUT /v1/tournaments/{}/rounds/{}/tables/{}/result": ResultAnswer;
  "POST /v1/tournaments/{}/webhooks": { secret: string };
}

interface Imported {
  added: number;
  /** A season's roster has none. */
  entrants?: { status: string }[];
}

interface ImportPreview {
  entrants: { line: number; name: string; seed: number | null; apart: string[] }[];
  passed_over: { line: number; text: string; why: string }[];
  warnings: string[];
  problem: string | null;
  encodings: Record<string, string>;
  layout: {
    encoding: string | null;
    sheet: string | null;
    sheets: string[];
    heading_row: number;
    columns: number[];
    seed_column: number | null;
    status_column: number | null;
    apart_column: number | null;
    waiting: number;
    top_rows: { line: number; cells: string[] }[];
  };
}

/** The site's own routes, which the OpenAPI document leaves out. */
interface SiteAnswers {
  "POST /session/guest": Session & { player: Player };
  "POST /session/passkey/challenge": { challenge: string };
  /** WebAuthn's options, with each run of bytes as base64url. */
  "POST /session/passkeys/options": {
    challenge: string;
    rp: { id: string; name: string };
    user: { id: string; name: string; displayName: string };
    pubKeyCredParams: { type: "public-key"; alg: number }[];
    excludeCredentials?: { type: "public-key"; id: string }[];
  };
  "POST /play/position": PositionPreview;
  "POST /qr": { url: string; size: number; outline: string };
}

type Routes = Answers & SiteAnswers;
type RoutePattern<Route> = Route extends `${infer Start}{}${infer Rest}`
  ? `${Start}${string}${RoutePattern<Rest>}`
  : Route;
type Same<A, B> = [A, B] extends [B, A] ? true : false;
type RouteOf<Call> = { [R in keyof Routes]: Same<RoutePattern<R>, Call> extends true ? R : never }[keyof Routes];

/** The answer to a call whose path is a template, such as `/v1/matches/${id}`. It is unknown for an unlisted route. */
type Answer<Method extends string, Path extends string> = [RouteOf<`${Method} ${Path}`>] extends [never]
  ? unknown
  : Routes[RouteOf<`${Method} ${Path}`>];

interface CallOptions {
  /** The Idempotency-Key of an earlier call, to repeat it. */
  key?: string;
  /** The media type of a body that is sent as it is, not as JSON. */
  type?: string;
  timeoutMs?: number;
  retry?: boolean;
}
