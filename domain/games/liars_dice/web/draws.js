/** @type {GameDraws} */
export default { 1: { inTurns: true, shown: { "dice-rolled": ({ hands }) => hands } } };
