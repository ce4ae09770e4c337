// The one message above the pad, with the choices that go with it.
/** @import { Answer, Question } from "../sync/types.js" */
/** @import { Table } from "./table.js" */
/** @import { Message } from "./types.js" */
import { changeInWords, openCorrection } from "./correcting.js";
import { clearHand, compareWithTheirs, keepAsNext } from "./entering.js";

/**
 * Ask about a real difference between this phone and the server.
 * @param {Table} table
 * @param {Question} question
 * @returns {Message}
 */
function ask(table, { kind, key, title = "", mine, theirs, device, error }) {
  const { game } = table;
  const who = device === game.device ? "This phone" : "Another phone";
  const answer = (/** @type {Answer} */ choice) => () => game.answer(choice);
  const both = [`Theirs: ${theirs ?? "deleted"}.`, `Yours: ${mine ?? "deleted"}.`];
  const either = { "Keep theirs": answer("theirs"), "Use mine": answer("mine") };
  const canMend = key && table.indexOf(key) >= 0;
  /** @type {Record<Question["kind"], [string[], Message["choices"]]>} */
  const questions = {
    clash: [
      [`${who} entered ${title.toLowerCase()} too.`, ...both],
      { ...either, "Keep both": answer("both") },
    ],
    changed: [[`${who} changed ${title.toLowerCase()} too.`, ...both], either],
    order: [
      [`${who} added something meanwhile. Which came first?`, ...both],
      { Theirs: answer("both"), Mine: answer("first"), "Discard mine": answer("theirs") },
    ],
    refused: [
      [`Not saved: ${error}`, mine ? `Yours: ${mine}.` : ""],
      {
        ...(canMend && { "Put it right": () => openCorrection(table, key) }),
        "Discard it": answer("theirs"),
      },
    ],
    gone: [["The server no longer has this game."], { "Send it again": answer("mine") }],
  };
  const [lines, choices] = questions[kind];
  return { lines, choices, isProblem: true };
}

/**
 * Say what saving a correction would change.
 * @param {Table} table
 * @returns {Message}
 */
function pending(table) {
  const { outcome, place, correction } = table;
  const old = table.phrases(place);
  const unchanged = correction?.inserting
    ? "Enter what was left out; More has the rest."
    : `${old.join(", ")}.`;
  if (typeof outcome === "string") return { lines: [unchanged] };
  const changed = changeInWords(table, outcome);
  return { lines: [changed ? `${changed}.` : unchanged, outcome.sitOuts.join(". ")] };
}

/** @type {(table: Table, id: string) => Message} */
function overtaken(table, id) {
  const { draft, form, outcome } = table;
  if (draft.wasSaved && !form && typeof outcome !== "string") {
    return compareWithTheirs(table, outcome);
  }
  const { view, sheet } = table.scored;
  const index = table.indexOf(id);
  const hand = Number(sheet.lines[index].hand);
  const { device, waiting } = view.rows[index];
  const isOurs = waiting || device === table.game.device;
  return {
    lines: [
      isOurs
        ? `Hand ${hand} has just been entered.`
        : `Another phone has just entered hand ${hand}.`,
    ],
    choices: {
      "Clear mine": () => clearHand(table),
      [`Mine is hand ${sheet.hands + 1}`]: () => keepAsNext(table),
    },
  };
}

/**
 * Choose the message that matters most.
 * @param {Table} table
 * @returns {Message | null}
 */
export function messageOf(table) {
  const { message, correction, overtakenBy } = table;
  const { view, sheet } = table.scored;
  if (correction) return message ?? pending(table);
  if (message?.isProblem) return message;
  if (view.question) return ask(table, view.question);
  if (overtakenBy && !sheet.result) return overtaken(table, overtakenBy);
  const { error, asksElsewhere } = view.status;
  const problem = error ?? (asksElsewhere && "Another game needs an answer; open it from Home.");
  return message ?? (problem ? { lines: [problem], isProblem: true } : null);
}
