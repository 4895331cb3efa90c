// What a game's board is given, and what it offers. docs/adding-a-game.md explains them.

type Point = number[];
type Mark = (seat: number) => Element;

/** What a player who may act needs, beside the board. */
interface PlaySettings<G extends Game = Game> {
  /** The element for buttons and hints. */
  controls: HTMLElement;
  onAction(action: G["action"]): void;
  /** The events that an action would bring, or null if they are not known. */
  previews(action: G["action"]): Promise<PreviewedEvent<G>[] | null>;
  /** A scorer enters what was played, and should be told why if it was not legal. So offer illegal actions too. */
  anyMove?: boolean;
}

interface BoardSettings<G extends Game = Game> {
  /** The seat that the board is drawn for, or null for a spectator. The position holds what they may see. */
  seat?: number | null;
  /** Draw a thumbnail. */
  small?: boolean;
  /** False leaves out the latest dice and card. */
  tray?: boolean;
  /** The match's options. They are fetched if the renderer needs them and they are not given. */
  options?: G["options"];
  play?: PlaySettings<G>;
}

interface Board<G extends Game = Game> {
  /**
   * Draws a match. With `playing` it offers `match.legal`, which are the viewer's own actions.
   * `events` are the latest that led to it.
   */
  show(match: Match<G>, state?: { playing?: boolean; events?: MatchEvent<G>[] }): void;
  /** Animates one event on what is shown, in `pace` times its usual duration. */
  animate(event: MatchEvent<G>, pace?: number): Promise<void>;
  /** A seat's piece as a small picture. */
  mark: Mark;
  colour(seat: number): string;
  /** What a seat has, for the list of players. */
  holdings(seat: number): Child;
  /** What a seat must do now, in a few words. */
  task?(seat: number): string;
  /** A key to the board's symbols. */
  legend?(): LegendEntry[];
  /** What an event did to a seat, told to that seat, or null if it did nothing to it. */
  recap?(event: MatchEvent<G>, seat: number, match: Match<G>): string | null;
}

type LegendEntry = [picture: Child, name: string, meaning?: string];

/** A board as a game makes it. The site fills in what it leaves out, and always gives `show` both arguments. */
type GameBoard<G extends Game = Game> = Partial<Omit<Board<G>, "show">> & {
  show(match: Match<G>, state: { playing: boolean; events: MatchEvent<G>[] }): void;
};

/** A game's board.js. */
interface Renderer {
  needsOptions?: boolean;
  createBoard(element: HTMLElement, settings: BoardSettings): GameBoard;
}

interface EditorSettings<G extends Game = Game> {
  /** The editor's own, to change in place. */
  position: G["position"];
  options: G["options"];
  /** By seat. */
  names: string[];
  /** Whether a real table is to be copied, so that a random layout would be in the way. */
  blank: boolean;
  /** `missing` says what has yet to be laid out. */
  onChange(position: G["position"], missing?: string): void;
}

/** A game's editor.js. */
interface Editor {
  /** Otherwise the page draws the position under it. */
  drawsBoard?: boolean;
  createEditor(element: HTMLElement, settings: EditorSettings): void;
}

/** A union of events, from the data of each type. */
type EventsOf<Data> = { [Type in keyof Data]: { type: Type; data: Data[Type] } }[keyof Data];

/** The default export of a game's `draws.js`, by rules version. */
type GameDraws = Record<
  number,
  {
    /** Whether one seat acts at a time. */
    inTurns: boolean;
    /**
     * For each type of event that shows draws, its dice in lists, in the order drawn. Those of one list are shown
     * sorted. A list of nulls stands for so many draws that are no dice.
     */
    // biome-ignore lint/suspicious/noExplicitAny: Each game knows the fields of its own events.
    shown: Record<string, (data: any) => (number | null)[][]>;
  }
>;
