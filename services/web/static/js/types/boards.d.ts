// What a board renderer offers, and the positions, actions and events of the games that have one.

type Point = number[];
type Mark = (seat: number) => Element;

/** What a player who may act needs, beside the board. */
interface PlaySettings<G extends Game = Game> {
  /** The element for buttons and hints. */
  controls: HTMLElement;
  onAction(action: G["action"]): void;
  /** The events that an action would bring, or null if they are not known. */
  previews(action: G["action"]): Promise<PreviewedEvent<G>[] | null>;
}

interface BoardSettings<G extends Game = Game> {
  /** Draw a thumbnail. */
  small?: boolean;
  /** False leaves out the latest dice and card. */
  tray?: boolean;
  /** The match's options. They are fetched if the renderer needs them and they are not given. */
  options?: G["options"];
  play?: PlaySettings<G>;
}

interface Board<G extends Game = Game> {
  /** Draws a match. With `playing` it offers the legal actions. `events` are those that led to it. */
  show(match: Match<G>, state?: { playing?: boolean; events?: MatchEvent<G>[] }): void;
  /** Animates one event on what is shown, in `pace` times its usual duration. */
  animate(event: MatchEvent<G>, pace?: number): Promise<void>;
  /** A seat's piece as a small picture. */
  mark: Mark;
  colour(seat: number): string;
  /** What a seat has, for the list of players. */
  holdings(seat: number): Child;
  /** What a seat must do now. */
  task?(seat: number): string;
  /** A key to the board's symbols. */
  legend?(): Child;
}

/** A module in the registry of boards/index.js. */
interface Renderer {
  needsOptions?: boolean;
  // biome-ignore lint/suspicious/noExplicitAny: which game it is, only the match's `game` says
  createBoard(element: HTMLElement, settings: BoardSettings<any>): Board<any>;
}

/** A union of events, from the data of each type. */
type EventsOf<Data> = { [Type in keyof Data]: { type: Type; data: Data[Type] } }[keyof Data];

declare namespace Bump {
  type Colour = "red" | "green" | "purple" | "grey";
  type Direction = "north" | "east" | "south" | "west";
  type Spin = "clockwise" | "counterclockwise";
  type Shift = { seat: number; from: Point; to: Point; level: number; levelled_up: boolean };
  type Rotation = { card_row: number; card_col: number; direction: Spin; colours: Colour[]; carried: Shift[] };
  type Position = {
    squares: Colour[][];
    colours: Colour[];
    dice: { seat: number; level: number; row: number; col: number }[];
    actions_left: number;
  };
  type Action =
    | { type: "spawn"; row: number; col: number }
    | { type: "move"; row: number; col: number; direction: Direction }
    | { type: "rotate"; card_row: number; card_col: number; direction: Spin };
  type Event = EventsOf<{
    "cards-laid": { squares: Colour[][] };
    "die-spawned": { seat: number; square: Point; level: number };
    "die-moved": { die: Shift; pushed: Shift[] };
    "card-rotated": Rotation;
  }>;
  type Game = { position: Position; action: Action; event: Event; options: Fields };
}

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
  type Position = {
    players: ({ shape: string | null; space: number | null; coins: number } & Record<Token, number>)[];
    specials: Record<string, number>;
    super_defense: { space?: number | null; seat?: number | null } | null;
    turn: number;
    phase: string;
    question: { seat: number; text: string } | null;
  };
  type Choice = { type: "choose"; prompt: string; option: string };
  type Action =
    | Choice
    | { type: "roll"; use_2x?: boolean }
    | { type: "buy" | "sell"; token: Token }
    | { type: "attack"; target: number }
    | { type: "end_turn" };
  type Event = EventsOf<
    {
      "card-drawn": { pile: string; text: string };
      "die-rolled": { seat: number; face: number };
      "pieces-shifted": { moves: Move[] };
      "pieces-swapped": Move & { target: number };
    } & Record<"dice-rolled" | "order-rolled", { seat: number; dice: number[] }> &
      Record<"piece-walked" | "piece-jumped" | "piece-bopped", Move> &
      Record<"coins-gained" | "coins-paid" | "token-bought" | "token-sold", { seat: number; coins: number }> &
      Record<"turn-started" | "match-rewound", Fields>
  >;
  type Game = { position: Position; action: Action; event: Event; options: { board: { spaces: Space[] } } };
}
