// What the table screen holds and can do: enter, correct, insert, delete and undo. It draws nothing.
/** @import { Action, HeldGame, View } from "../sync/types.js" */
/** @import { Correction, Draft, Entry, Message, Scored, Screen, Sheet } from "./types.js" */
import { phone } from "../sync/page.js";
import { capital, difference, newSitOuts, phrasesOf, titleOf } from "./describe.js";
import { KeptDraft } from "./draft.js";
import { formsOf } from "./forms.js";
import { namesOf } from "./names.js";
import { same } from "./words.js";

export class Table {
  /** @type {Correction | null} */
  correction = null;
  /** @type {Message | null} */
  message = null;
  /** The hand that was entered elsewhere while this pad had one begun. @type {string | undefined} */
  overtakenBy;

  /**
   * @param {Screen} screen
   * @param {HeldGame} game A game whose `view` has arrived.
   */
  constructor(screen, game) {
    this.screen = screen;
    this.game = game;
    this.forms = { ...formsOf(screen), ...screen.forms };
    this.live = new KeptDraft(phone.shelf, () => game.id);
    this.scored = this.score();
  }

  /** @returns {Scored} */
  score() {
    const view = /** @type {View} */ (this.game.view);
    const sheet = this.screen.score(
      view.setup,
      view.rows.map((row) => row.entry),
      undefined,
      0,
    );
    return (this.scored = { view, sheet, names: namesOf(view, sheet) });
  }

  /** Bring the pad into line with the game, which this phone or another may have changed. */
  follow() {
    const { screen, live } = this;
    const scored = this.score();
    if (this.correction && this.indexOf(this.correction.id) < 0) {
      this.correction = null;
      this.refuse("That entry has just been deleted.");
    }
    const since = live.handsSince(scored);
    // A hand that was begun two hands ago was a stray tap.
    const isKept = since.length === 1 && screen.isStarted(live.draft, scored.sheet);
    this.overtakenBy = isKept ? since[0] : undefined;
    if (isKept) return;
    const { panel, form } = live.draft;
    if (since.length) live.moveToNextHand(scored, { panel, form }, {});
    else live.moveToNextHand(scored);
    if (screen.bidding) live.draft = screen.bidding.follow(live.draft, scored);
  }

  /** @param {string} [id] */
  indexOf(id) {
    return this.scored.view.rows.findIndex((row) => row.id === id);
  }

  get entries() {
    return this.scored.sheet.lines
      .map((line) => line.entry)
      .concat(this.scored.view.rows.slice(this.scored.sheet.lines.length).map((row) => row.entry));
  }

  get draft() {
    return this.correction?.draft ?? this.live.draft;
  }

  /** The form that has taken the pad's place, if any. */
  get form() {
    return this.forms[this.draft.panel];
  }

  /** The row that the entry being made replaces or goes above. At the end of the sheet, none. */
  get place() {
    const id = this.correction?.id ?? (this.form ? undefined : this.overtakenBy);
    return id ? this.indexOf(id) : this.scored.view.rows.length;
  }

  /**
   * Score the game as it stood above a row.
   * @param {number} index
   */
  sheetAbove(index) {
    const { view, sheet } = this.scored;
    if (index === view.rows.length) return sheet;
    return this.screen.score(view.setup, this.entries.slice(0, index));
  }

  /** @param {number} index */
  phrases(index, sheet = this.scored.sheet) {
    if (!sheet.lines[index]) return [];
    return phrasesOf(this.screen, sheet, index, namesOf(this.scored.view, sheet));
  }

  /**
   * Score the game with the rows from `index` on changed, as `splice` would change them.
   * @param {number} index
   * @param {number} removed
   * @param {Entry} [entry]
   * @returns {string | {entry: Entry, sheet: Sheet, sitOuts: string[]}} A refusal, or the outcome.
   */
  tryOut(index, removed, entry) {
    const { view } = this.scored;
    const { entries, screen } = this;
    entries.splice(index, removed, ...(entry ? [entry] : []));
    const sheet = screen.score(view.setup, entries, entry && index, entry ? index + 1 : index);
    const { impossible, lines } = sheet;
    if (!impossible) {
      const sitOuts = newSitOuts(sheet, entries, namesOf(view, sheet));
      return { entry: entries[index], sheet, sitOuts };
    }
    const why = screen.faults[impossible.fault] ?? "The rules of this game do not allow that.";
    if (entry && impossible.index === index) return why;
    const hand = lines.filter((line) => line.hand).length + 1;
    const title = titleOf({ entry: entries[impossible.index], hand: null }) ?? `hand ${hand}`;
    return `That would make ${title} impossible; correct it first. ${why}`;
  }

  /** Try out what is on the pad. */
  get outcome() {
    const { draft, form, place, correction, scored } = this;
    const above = this.sheetAbove(place);
    const entry = form
      ? form.read(draft.form ?? form.start(above), above)
      : this.screen.entryOf(draft, above, namesOf(scored.view, above));
    if (typeof entry === "string") return entry;
    const replaces = correction ? !correction.inserting : place < scored.view.rows.length;
    return this.tryOut(place, Number(replaces), entry);
  }

  /** @param {string} sentence */
  refuse(sentence) {
    this.message = { lines: [sentence], isProblem: true };
  }

  /** @param {Draft} changes */
  change(changes) {
    const { screen, correction, live, scored } = this;
    const before = this.draft;
    const draft = { ...before, ...changes, tappedAt: Date.now() };
    if (changes.panel !== before.panel && "panel" in changes)
      Object.assign(draft, { form: undefined });
    this.message = null;
    if (correction) correction.draft = draft;
    else live.draft = draft;
    if (changes.answers && !correction && !this.overtakenBy && !changes.browsing) {
      this.shareBids(screen.bidding?.toShare(draft, scored.sheet, scored.names));
    }
  }

  /** @param {import("../sync/types.js").Bids | string | null} [bids] */
  shareBids(bids) {
    if (typeof bids === "string") this.refuse(bids);
    else if (bids) this.game.shareBids(bids);
  }

  clear() {
    const { overtakenBy, live, scored } = this;
    live.moveToNextHand(scored, {});
    this.message = null;
    if (!overtakenBy && this.screen.bidding) this.game.shareBids(null);
  }

  /** Go on with an overtaken hand as the next one. */
  keepAsNext() {
    const { live, scored, screen } = this;
    live.moveToNextHand(scored, { ...live.draft, deal: undefined, shared: undefined });
    this.message = null;
    this.shareBids(screen.bidding?.toShare(live.draft, scored.sheet, scored.names));
  }

  save() {
    const { outcome, correction, place } = this;
    this.message = null;
    if (typeof outcome === "string") {
      if (!this.form && this.screen.bidding) this.change({ step: undefined, panel: undefined });
      return this.refuse(outcome);
    }
    const { entry, sheet } = outcome;
    const title = titleOf(sheet.lines[place]);
    const isHand = sheet.lines[place].hand;
    if (correction) return this.saveCorrection(correction, outcome, title);
    if (place < this.scored.view.rows.length && isHand) return this.compare(entry, sheet, title);
    const { live } = this;
    const { draft, parked } = live.kept;
    this.game.add(entry, title);
    // Only a hand uses up what was tapped for one, such as a deal that was set by hand.
    const stays = { ...draft, panel: undefined, form: undefined, kind: undefined };
    if (isHand) live.moveToNextHand(this.score(), { ...parked, shared: undefined }, {});
    else live.draft = entry.seats ? { ...stays, deal: undefined } : stays;
    const { sheet: now, names } = this.scored;
    if (isHand && !now.result) this.shareBids(this.screen.bidding?.toShare(live.draft, now, names));
  }

  /**
   * Store an overtaken hand once if it is the one that overtook it, and otherwise ask.
   * @param {Entry} entry
   * @param {Sheet} sheet
   * @param {string} title
   */
  compare(entry, sheet, title) {
    const { place, game } = this;
    const { id } = this.scored.view.rows[place];
    const [theirs, mine] = [this.phrases(place), this.phrases(place, sheet)];
    if (same(theirs, mine)) return this.clear();
    this.message = {
      isProblem: true,
      lines: [
        `${capital(title)} was entered twice.`,
        `Theirs: ${theirs.join(", ")}.`,
        `Yours: ${mine.join(", ")}.`,
      ],
      choices: {
        "Keep theirs": () => this.clear(),
        "Use mine": () => {
          this.clear();
          game.replace(id, entry, `change to ${title}`);
        },
        "Keep both": () => {
          this.keepAsNext();
          this.follow();
          this.save();
        },
      },
    };
  }

  /**
   * Put a row on the pad, or open the pad for an entry above it.
   * @param {string} id
   */
  correct(id, inserting = false) {
    const index = this.indexOf(id);
    const shown = this.scored.view.rows[index].entry;
    const [entry, above] = [this.entries[index], this.sheetAbove(index)];
    const form = this.forms[entry.kind];
    const old = () =>
      form
        ? { panel: entry.kind, form: form.start(above, entry) }
        : this.screen.draftOf(entry, above);
    this.correction = { id, inserting, shown, draft: inserting ? {} : old() };
    this.message = null;
  }

  /**
   * @param {Correction} correction
   * @param {{entry: Entry, sheet: Sheet}} outcome
   * @param {string} title
   */
  saveCorrection(correction, { entry, sheet }, title) {
    const { place, game, scored } = this;
    const row = scored.view.rows[place];
    const old = this.phrases(place);
    if (!correction.inserting && !same(row.entry, correction.shown) && !row.waiting) {
      const before = this.tryOut(place, 1, correction.shown);
      correction.shown = row.entry;
      if (typeof before === "string" || !same(this.phrases(place, before.sheet), old)) {
        return this.refuse(
          `This has just been changed to: ${old.join(", ")}. Save again to keep yours.`,
        );
      }
    }
    const now = this.phrases(place, sheet);
    const changed = correction.inserting ? now.join(", ") : difference(old, now);
    this.correction = null;
    if (!changed && old.length) return;
    if (correction.inserting) game.add(entry, `inserted ${title}`, row.id);
    else game.replace(row.id, entry, `change to ${title}`);
    this.live.moveToNextHand(this.score());
    const done = correction.inserting ? "inserted" : "corrected";
    this.message = { lines: [`${capital(title)} ${done}: ${changed}.`] };
  }

  /** @param {string} id */
  remove(id, confirmed = false) {
    const index = this.indexOf(id);
    const outcome = this.tryOut(index, 1);
    if (typeof outcome === "string") return this.refuse(outcome);
    if (outcome.sitOuts.length && !confirmed) {
      const choices = {
        "Delete it": () => this.remove(id, true),
        Cancel: () => (this.message = null),
      };
      this.message = { lines: [`${outcome.sitOuts.join(". ")}.`], choices };
      return;
    }
    const title = this.titleAt(index);
    this.correction = null;
    this.game.remove(id, `deleting ${title}`);
    this.live.moveToNextHand(this.score());
    this.message = { lines: [`${capital(title)} deleted. Undo brings it back.`] };
  }

  /** @param {number} index */
  titleAt(index) {
    const { sheet, view } = this.scored;
    return titleOf(sheet.lines[index] ?? { entry: view.rows[index].entry, hand: null }) ?? "hand";
  }

  /**
   * Find what Undo would reverse: this phone's last action, or with none the last entry.
   * @returns {Action | null}
   */
  get undoable() {
    const { lastAction, rows } = this.scored.view;
    const last = rows.at(-1);
    const entered = last && {
      id: last.id,
      label: "",
      changes: [{ key: last.id, entry: last.entry }],
      foreign: true,
    };
    const action = lastAction ?? entered;
    if (!action) return null;
    // A hand's number can change after it is entered.
    const { key, was } = /** @type {Action} */ (action).changes[0];
    const index = was ? -1 : this.indexOf(key);
    return index < 0 ? action : { ...action, label: this.titleAt(index) };
  }

  /** @param {Action} action */
  undo(action) {
    const { game, live, screen } = this;
    const [{ key, entry, was }] = action.changes;
    const index = this.indexOf(key);
    const refusal = index >= 0 && !was && this.tryOut(index, 1);
    if (typeof refusal === "string") return this.refuse(refusal);
    const { lines } = this.scored.sheet;
    const isLastHand = !was && lines[index]?.hand && !lines.slice(index + 1).some((l) => l.hand);
    const kept = live.kept;
    const above = isLastHand && this.sheetAbove(index);
    game.undo(action);
    const scored = this.score();
    if (entry && above) {
      const draft = screen.takenBack(screen.draftOf(lines[index].entry, above));
      const deal = same(draft.deal, above.deals[0]) ? undefined : draft.deal;
      live.moveToNextHand(scored, { ...draft, deal }, kept.draft);
    } else live.moveToNextHand(scored);
    const redo = () => {
      game.redo(action);
      live.moveToNextHand(this.score(), above ? kept.draft : live.draft, {});
      this.message = null;
      const { sheet, names } = this.scored;
      if (!sheet.result) this.shareBids(screen.bidding?.toShare(live.draft, sheet, names));
    };
    const label = was || !key ? "Do it again" : "Bring it back";
    this.message = { lines: [`Undone: ${action.label}.`], choices: { [label]: redo } };
  }
}
