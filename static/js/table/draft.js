// The hand being entered. It is kept with the id of the hand that it follows, never with a count.
/** @import { Shelf } from "../sync/shelf.js" */
/** @import { Draft, Scored } from "./types.js" */

/** @param {Scored} scored */
const handIds = ({ view, sheet }) =>
  view.rows.filter((_, n) => sheet.lines[n]?.hand).map((row) => row.id);

export class KeptDraft {
  /**
   * @param {Shelf} shelf
   * @param {() => string} gameId
   */
  constructor(shelf, gameId) {
    this.shelf = shelf;
    this.gameId = gameId;
  }

  /**
   * Read it afresh, since Back can bring an old page. `parked` is the hand that Undo interrupted.
   * @returns {{draft: Draft, after?: string, parked?: Draft}}
   */
  get kept() {
    return this.shelf.get(`pad:${this.gameId()}`) ?? { draft: {} };
  }

  set kept(kept) {
    this.shelf.set(`pad:${this.gameId()}`, kept);
  }

  get draft() {
    return this.kept.draft;
  }

  set draft(draft) {
    this.kept = { ...this.kept, draft };
  }

  /**
   * Make it the draft of the hand that comes next.
   * @param {Scored} scored
   */
  moveToNextHand(scored, draft = this.draft, parked = this.kept.parked) {
    this.kept = { draft, parked, after: handIds(scored).pop() };
  }

  /**
   * List the ids of the hands that have been entered since this one was begun.
   * @param {Scored} scored
   */
  handsSince(scored) {
    const { after } = this.kept;
    const hands = handIds(scored);
    // The hand that it followed was deleted, or is now known by the id that another phone gave it.
    if (after && !hands.includes(after)) return [];
    return hands.slice(hands.indexOf(after ?? "") + 1);
  }
}
