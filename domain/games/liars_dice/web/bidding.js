// The controls for a turn: a face, how many, and Bid or Challenge.
import { dieFace, fill, find, h, svg } from "turnlog/board";

const FACES = ["one", "two", "three", "four", "five", "six"];

/** Such as "3 fours". @param {LiarsBid} bid */
export const claim = ({ quantity, face }) =>
  `${quantity} ${FACES[face - 1]}${quantity === 1 ? "" : face === 6 ? "es" : "s"}`;

/** @param {number} face @param {string} [kind] */
export const smallDie = (face, kind) =>
  svg("svg", { viewBox: "-34 -34 68 68", "aria-hidden": "true", class: kind }, dieFace(face));

/** @param {PlaySettings<LiarsDice>} play */
export function createBidding({ controls, onAction }) {
  /** @type {LiarsBid | undefined} */
  let chosen;
  let offered = "";

  /** @param {LiarsDice["action"][]} legal @param {string} [focus] The label of the button to keep the focus on. */
  function draw(legal, focus) {
    const bids = legal.filter((action) => action.type === "bid");
    const challenge = legal.find((action) => action.type === "challenge");
    if (offered !== JSON.stringify(legal)) [chosen, offered] = [bids[0], JSON.stringify(legal)];
    const now = bids.find((bid) => bid.quantity === chosen?.quantity && bid.face === chosen.face);

    /** @param {string} label @param {LiarsBid | undefined} bid @param {Child} content @param {Fields} [more] */
    const pick = (label, bid, content, more) =>
      h(
        "button",
        { type: "button", "aria-label": label, disabled: !bid, onclick: () => choose(bid, label), ...more },
        content,
      );
    /** @param {LiarsBid | undefined} bid @param {string} label */
    function choose(bid, label) {
      chosen = bid;
      draw(legal, label);
    }
    /** @param {number} step */
    const stepped = (step) => now && bids.find((bid) => bid.face === now.face && bid.quantity === now.quantity + step);
    const faces = [...new Set(bids.map((bid) => bid.face))].sort().map((face) =>
      pick(
        `Bid on ${face}s`,
        bids.find((bid) => bid.face === face),
        smallDie(face),
        {
          class: "grow",
          "aria-pressed": String(face === now?.face),
        },
      ),
    );
    const actions = [
      now && pick("Fewer dice", stepped(-1), "−"),
      now && h("button", { type: "button", class: "grow primary", onclick: () => onAction(now) }, `Bid ${claim(now)}`),
      now && pick("More dice", stepped(1), "+"),
      challenge && h("button", { type: "button", class: "grow", onclick: () => onAction(challenge) }, "Challenge"),
    ];
    fill(
      controls,
      h("div", { class: "bidding" }, h("div", { class: "row faces" }, faces), h("div", { class: "row" }, actions)),
    );
    if (focus) find(`[aria-label="${focus}"]`, controls)?.focus();
  }

  return {
    /** @param {LiarsDice["action"][] | null} legal Null unless it is the viewer's turn. */
    show(legal) {
      if (legal?.length) return draw(legal);
      offered = "";
      fill(controls);
    },
  };
}
