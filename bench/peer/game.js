// Bump it Up! for two, as one would write it for boardgame.io. The board comes in `setupData`.
const { INVALID_MOVE } = require("boardgame.io/core");

const SIZE = 4;
const STEPS = { north: [-1, 0], east: [0, 1], south: [1, 0], west: [0, -1] };

const onBoard = (row, col) => row >= 0 && row < SIZE && col >= 0 && col < SIZE;
const dieAt = (G, row, col) => G.dice.find((die) => die.row === row && die.col === col);

function spawn({ G, playerID }, { row, col }) {
  const seat = Number(playerID);
  if (!onBoard(row, col) || G.squares[row][col] !== G.colours[seat] || dieAt(G, row, col)) return INVALID_MOVE;
  if (G.dice.filter((die) => die.seat === seat).length === 3) return INVALID_MOVE;
  G.dice.push({ seat, level: 1, row, col });
}

function move({ G }, { row, col, direction }) {
  const mover = dieAt(G, row, col);
  const arrows = [row % 2 ? "west" : "east", col % 2 ? "south" : "north"];
  if (!mover || !arrows.includes(direction)) return INVALID_MOVE;
  const [down, across] = STEPS[direction];
  const line = [];
  for (let die = mover; die; die = dieAt(G, die.row + down, die.col + across)) {
    if (die.level > mover.level || !onBoard(die.row + down, die.col + across)) return INVALID_MOVE;
    line.push(die);
  }
  for (const die of line) {
    die.row += down;
    die.col += across;
    if (die.level < 6 && G.squares[die.row][die.col] === G.colours[die.seat]) die.level += 1;
  }
}

function rotate({ G }, { card_row, card_col, direction }) {
  const [row, col] = [2 * card_row, 2 * card_col];
  if (!onBoard(row, col)) return INVALID_MOVE;
  const corners = [
    [row, col],
    [row, col + 1],
    [row + 1, col + 1],
    [row + 1, col],
  ];
  const before = corners.map(([r, c]) => ({ colour: G.squares[r][c], die: dieAt(G, r, c) }));
  before.forEach(({ colour, die }, corner) => {
    const [r, c] = corners[(corner + (direction === "clockwise" ? 1 : 3)) % 4];
    G.squares[r][c] = colour;
    if (die) Object.assign(die, { row: r, col: c });
  });
}

module.exports = {
  name: "bump",
  disableUndo: true, // Turnlog offers none, and it would double the state that is stored and sent.
  setup: (_, setupData) => ({ ...setupData, dice: [] }),
  moves: { spawn, move, rotate },
  turn: {
    maxMoves: 2,
    order: { first: ({ G }) => G.first, next: ({ ctx }) => (ctx.playOrderPos + 1) % ctx.numPlayers },
  },
  endIf({ G, ctx }) {
    const sums = [3, 3];
    for (const die of G.dice) sums[die.seat] += die.level - 1;
    if (sums.includes(18) || ctx.turn > 2 * G.rounds) return { sums };
  },
};
