// The positions, actions and events that the board reads.

declare namespace Bump {
  type Colour = "red" | "green" | "purple" | "grey";
  type Direction = "north" | "east" | "south" | "west";
  type Spin = "clockwise" | "counterclockwise";
  type Shift = { seat: number; from: Point; to: Point; level: number; levelled_up: boolean };
  type Rotation = {
    seat: number;
    card_row: number;
    card_col: number;
    direction: Spin;
    colours: Colour[];
    carried: Shift[];
  };
  type Position = {
    squares: Colour[][];
    colours: Colour[];
    dice: { seat: number; level: number; row: number; col: number }[];
    turn: number;
    actions_left: number;
  };
  type Action =
    | { type: "spawn"; row: number; col: number }
    | { type: "move"; row: number; col: number; direction: Direction }
    | { type: "rotate"; card_row: number; card_col: number; direction: Spin };
  type Event = EventsOf<{
    "cards-laid": { squares: Colour[][] };
    "die-spawned": { seat: number; square: Point; level: number };
    "die-moved": { seat: number; die: Shift; pushed: Shift[] };
    "card-rotated": Rotation;
  }>;
  type Game = { position: Position; action: Action; event: Event; options: Fields };
}
