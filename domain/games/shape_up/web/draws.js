/** @type {GameDraws} */
export default {
  1: {
    inTurns: true,
    shown: {
      "order-rolled": ({ dice }) => dice.map((/** @type {number} */ face) => [face]),
      "dice-rolled": ({ dice }) => dice.map((/** @type {number} */ face) => [face]),
      "die-rolled": ({ face }) => [[face]],
      "super-defense-placed": ({ face }) => [[face]],
      "card-drawn": () => [[null]],
    },
  },
};
