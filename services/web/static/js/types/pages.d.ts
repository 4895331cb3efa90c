// The JSON that the server embeds in pages. See page-data.js.

interface Player {
  /** The admin's is "admin". */
  id: string;
  name: string;
}

interface Session {
  player: Player | null;
  csrf: string | null;
  moderates?: boolean;
  /** They have a way back in, or have put the offer of one off. */
  recovery_settled?: boolean;
}

/** The `data` of each kind of page. */
interface PageData {
  admin: { player: Player | null };
  check: { maxBytes: number };
  dossier: { before: Match | null; after: Match; version: number };
  leaderboard: { game: string };
  lobby: { own: Match[] };
  match: {
    match: Match;
    options: Fields;
    events: MatchEvent[];
    now: number;
    delayMs: number;
    absenceSeconds: number;
    arbiter: boolean;
    keptFor: Record<string, string> | null;
    reservedSeat: number | null;
  };
  player: { player: Player };
  /** `events` lead up to the linked move. */
  replay: { match: Match; options: Fields; outline: string; seat: number | null; events: MatchEvent[] };
  rules: {
    figures: {
      game: string;
      section: string;
      caption: string;
      options: Fields;
      positions: Fields[];
      seat: number | null;
    }[];
  };
  setUp: {
    table: { path: string; names: string[]; entrants: string[] } | null;
    carryOn: Fields | null;
    own: Match[];
  };
  tournament: { id: string; version: number; past: boolean; tables?: boolean; code?: string };
  /** A tournament that is still to be created has no id, and may be the next of a season. */
  tournamentSettings: { id?: string; season?: string | null; options?: Fields | null };
}
