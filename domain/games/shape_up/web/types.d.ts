// The positions, actions and events that the board reads.

declare namespace ShapeUp {
  type Token = "defense" | "attack" | "2x" | "skip";
  type Move = { seat: number; from: number; to: number };
  type Space = {
    zone: number;
    kind?: "start" | "plain" | "special" | "shortcut" | "bridge" | "danger" | "goal";
    coins?: number;
    card?: string;
    to?: number;
  };
  type Question = {
    seat: number;
    text: string;
    matter: { kind: string; rival?: number; coins?: number; back_to?: number; to?: number };
  };
  type Position = {
    players: ({ shape: string | null; space: number | null; coins: number } & Record<Token, number>)[];
    specials: Record<string, number>;
    super_defense: { space?: number | null; seat?: number | null } | null;
    first: number;
    turn: number;
    phase: string;
    question: Question | null;
  };
  type Choice = { type: "choose"; prompt: string; option: string };
  type Trade = { type: "buy" | "sell"; token: Token };
  type Action =
    Choice | { type: "roll"; use_2x?: boolean } | Trade | { type: "attack"; target: number } | { type: "end_turn" };
  type Event = EventsOf<
    {
      "card-drawn": { pile: string; text: string };
      "die-rolled": { seat: number; face: number };
      "piece-bopped": Move & { by: number };
      "super-defense-taken": { seat: number; holder: number | null };
      "turn-skipped": { seat: number };
      "pieces-shifted": { moves: Move[] };
      "pieces-swapped": Move & { target: number };
    } & Record<"dice-rolled" | "order-rolled", { seat: number; dice: number[] }> &
      Record<"piece-walked" | "piece-jumped", Move> &
      Record<"token-gained" | "token-spent", { seat: number; token: Token }> &
      Record<"coins-gained" | "coins-paid" | "token-bought" | "token-sold", { seat: number; coins: number }> &
      Record<"turn-started" | "match-rewound", Fields>
  >;
  type Game = { position: Position; action: Action; event: Event; options: { board: { spaces: Space[] } } };
}
