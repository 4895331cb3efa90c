/** @type {GameDraws} */
export default {
  1: {
    inTurns: true,
    shown: {
      // A shuffle of the cards, which have four squares each, and then how each is turned.
      "cards-laid": ({ squares }) => [Array(squares.flat().length / 2 - 1).fill(null)],
      "start-rolled": ({ rolls }) => rolls.map((/** @type {{ face: number }} */ { face }) => [face]),
    },
  },
};
