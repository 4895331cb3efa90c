// The position of a table that is being set up: the game's editor, a picture, the text to paste, and what is wrong.
import { post } from "../api.js";
import { loadStyles, mountBoard } from "../boards/index.js";
import { $, fill, h } from "../dom.js";
import { boardFiles } from "../page-data.js";
import { Problem } from "../problem.js";
import { forPeople } from "../refusals.js";

const CHECK_AFTER_MS = 250;

/** @typedef {{ game: string, seats: number, options: Fields, names: string[], blank: boolean }} Table */

/**
 * The rules count seats from 0.
 * @param {string} text
 * @param {string[]} names
 */
export const withNames = (text, names) =>
  text.replace(/\b[Ss]eats? (\d+)(?: and (\d+))?\b/g, (whole, one, other) =>
    names[one] && (!other || names[other]) ? [names[one], ...(other ? [names[other]] : [])].join(" and ") : whole,
  );

/**
 * A position, alone or as a part of a match or of a question to the referee.
 * @param {string} text
 * @returns {{ position: Fields, game?: string, options?: Fields }}
 */
export function readPasted(text) {
  try {
    const value = JSON.parse(text.replace(/[“”]/g, '"').trim());
    if (value && typeof value === "object") return value.position ? value : { position: value };
  } catch {}
  throw new Problem(400, { detail: "That is not a whole position. Copy all of it, from its first { to its last }." });
}

/** @param {() => void} changed */
export function createPosition(changed) {
  const [text, fault, preview] = [$("textarea#pasted"), $("#fault"), $("#preview")];
  /** @type {Table} */
  let table;
  /** @type {Fields | null} */
  let position = null;
  /** @type {string | undefined} What has yet to be laid out. */
  let missing;
  let drawsBoard = false;
  /** Each answer is dropped if something newer has been asked. */
  let [opening, checking] = [0, 0];

  /** @param {Fields | null} given */
  const ask = (given) =>
    post("/play/position", { game: table.game, seats: table.seats, options: table.options, position: given });

  /** @param {unknown} [error] */
  function say(error) {
    if (error && !(error instanceof Problem)) throw error;
    fill(fault, error instanceof Problem && withNames(forPeople(error), table.names)).hidden = !error;
  }

  async function check() {
    const turn = ++checking;
    if (document.activeElement !== text)
      text.value = position && !missing ? JSON.stringify({ game: table.game, position }) : "";
    if (missing || !position) return say();
    try {
      const { match, options } = await ask(position);
      const picture = h("div");
      if (!drawsBoard) await mountBoard(picture, { ...match, names: table.names }, { options, tray: false });
      if (turn !== checking) return;
      fill(preview, !drawsBoard && picture);
      say();
    } catch (error) {
      if (turn === checking) say(error);
    }
  }

  return {
    say,
    current: () => position,
    /** The position to start from. */
    finished() {
      if (missing || !position)
        throw new Problem(400, { detail: missing ?? (fault.textContent || "Wait for the table to appear.") });
      return position;
    },

    /** Opens the editor on a position, or on the game's first. @param {Table} next @param {Fields | null} given */
    async open(next, given) {
      const turn = ++opening;
      if (table?.game !== next.game || table.seats !== next.seats)
        for (const part of [$("#editor"), preview]) fill(part);
      [table, position, missing] = [next, given, given ? missing : undefined];
      checking++;
      const files = boardFiles(table.game);
      try {
        /** @type {[Editor, PositionPreview, unknown]} */
        const [editor, first] = await Promise.all([
          import(files?.editor ?? "./plain-editor.js"),
          ask(null),
          loadStyles(files?.styles),
        ]);
        if (turn !== opening) return;
        let timer = 0;
        position = given ?? first.match.position;
        drawsBoard = Boolean(editor.drawsBoard);
        document.body.dataset.game = table.game;
        editor.createEditor($("#editor"), {
          position,
          options: first.options,
          names: table.names,
          blank: table.blank && !given,
          onChange(edited, lacking) {
            [position, missing] = [edited, lacking];
            checking++;
            clearTimeout(timer);
            timer = setTimeout(check, CHECK_AFTER_MS);
            changed();
          },
        });
        await check();
      } catch (error) {
        if (turn === opening) say(error);
      }
    },

    /** The pasted text could not be read, so nothing may start from what it replaced. @param {unknown} error */
    refuse(error) {
      say(error);
      checking++;
      missing = fault.textContent;
    },
  };
}
