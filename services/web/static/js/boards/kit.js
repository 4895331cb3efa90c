// All that a game's board may import from the site, as "turnlog/board". Other packages rely on these names.
export { $, $$, fill, find, h, svg, targetOf } from "../dom.js";
export { required } from "../required.js";
export { sleep } from "../sleep.js";
export { capitalise, count, listed, ordinal, seatName } from "../words.js";
export { dieFace } from "./dice.js";
export { motionIsOff, pop, translate, travel, tween } from "./motion.js";
export { seatColour, seatMark, shortName } from "./seats.js";
