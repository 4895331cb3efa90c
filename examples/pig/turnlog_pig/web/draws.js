/** @type {GameDraws} */
export default { 1: { inTurns: true, shown: { "die-rolled": ({ face }) => [[face]] } } };
