// What a page knows of the games on this phone.
//
//   import { openGame } from "./sync/page.js";
//   const game = openGame(id, firstPaint);   // keeps it in step with the server from now on
//   game.subscribe(draw);                    // after each action, answer and change in another tab
//   game.add(entry);                         // on the screen and in storage at once
import type { Entry, Rules, Setup } from "../scoring/types.js";

export type { Entry, Rules, Setup };
export type Bids = Pick<Entry, "bids" | "side_bids" | "blind">;

/** An entry and its place. A deleted one keeps its place. */
export interface Row {
  id: string;
  /** As the API takes it, with seats as positions. */
  entry: Entry;
  deleted?: boolean;
  /** From the server, so missing while the entry waits. */
  explanation?: string[];
  revision?: number;
  /** The device that last wrote, corrected or deleted it. */
  device?: string | null;
  /** It was added, corrected or deleted here, and the server has not said so yet. */
  waiting?: boolean;
  at?: number;
}

/** The API's game with `rows` in place of `entries`: `web/table/held_game.py`. */
export interface Game {
  id: string;
  /** "spades" or "sheepshead". */
  game: string;
  played_on: string;
  /** The players include those who arrive in a waiting seating. */
  setup: Setup;
  rows: Row[];
  bids: Bids | null;
  rematch: string | null;
  rematch_rules?: Rules;
  side_names?: (string | null)[];
  can_score: boolean;
  /** The currency's. */
  sign?: string;
  /** Its scorebook. */
  book: number;
  /** Its ETag. A game that was started here has none until the server has it. */
  tag?: string;
  /** The rest of the API's game, as of the server's last answer. */
  [other: string]: any;
}

/** The game as this phone has it: what the server confirmed, with the outbox applied. */
export interface View extends Game {
  /** Without the deleted ones. Score them with `redealFrom` 0, since a seating may be waiting. */
  rows: Row[];
  deleted: Row[];
  /** How many entries wait. */
  waiting: number;
  status: Status;
  question: Question | null;
  /** What Undo would reverse. */
  lastAction: Action | null;
}

export interface Status {
  /** False once a request has gone unanswered, or a Wi-Fi portal answered it. */
  reachable: boolean;
  /** Nothing at all waits, and the server has refused nothing. */
  saved: boolean;
  /** Why the server takes nothing: a replaced key, a deleted game. What waits goes on waiting. */
  error: string | null;
  /** The server has been upgraded; reloading the page loses nothing that is held here. */
  outdated: boolean;
  /** The browser refuses storage, so what waits lasts only as long as the page. */
  fragile: boolean;
  /** Another game on this phone, such as the one before a rematch, waits for an answer. */
  asksElsewhere: boolean;
}

/**
 * What the server cannot settle alone. There is one at a time; what was done after it waits, and
 * the view stays as this phone had it. It goes away by itself if the other phone gives way.
 *
 * | kind    | Means                                          | Answers                           |
 * | ------- | ---------------------------------------------- | --------------------------------- |
 * | clash   | The two lists of this stretch differ           | theirs, mine, both                |
 * | order   | The same, with a hand against another entry    | also first: both, and mine first  |
 * | changed | They corrected or deleted what was changed here| theirs, mine                      |
 * | refused | The rules refuse it: see `error`               | theirs (discard); or `replace` it |
 * | gone    | The server has no such game any more           | mine (send all of it again)       |
 */
export interface Question {
  kind: "clash" | "order" | "changed" | "refused" | "gone";
  operation?: string;
  /** The row that it is about. There is none for a refused change of rules. */
  key?: string;
  /** "Hand 3", or "Doubler". */
  title?: string;
  /** Each side's entry in words. Null for one that was deleted. */
  mine?: string | null;
  theirs?: string | null;
  /** The two lists, the number of their first hand, and this phone's entries that differ. */
  rows?: Comparison[];
  hand?: number;
  keys?: string[];
  /** Compare with `HeldGame.device` before saying "another phone". */
  device?: string | null;
  error?: string;
  /** Their entry as it was shown, so that a late answer cannot overwrite a different one. */
  about?: string;
}

/** One row of two lists, in words. Null is an entry that one list lacks. */
export interface Comparison {
  mine: string | null;
  theirs: string | null;
  same?: boolean;
  hand?: boolean;
}

export type Answer = "theirs" | "mine" | "both" | "first";

/** One thing that was done here, with all that it touched, which Undo puts back. */
export interface Action {
  id: string;
  /** As it was given: "hand 3", "deleting hand 2". */
  label: string;
  /** The first says which row, and what it held before and after. */
  changes: Change[];
  /** It was not done here, so it is on no list of this phone's. */
  foreign?: boolean;
}

/** An operation before it has an id. One field names its sort: key, bids, rules or start. */
export interface Change {
  /** Make this row hold `entry` in place of `was`. Null is no entry, on either side. */
  key?: string;
  entry?: Entry | null;
  was?: Entry | null;
  /** The entries that were around the row here. Null is the top, or the end, of the sheet. */
  after?: string | null;
  before?: string | null;
  /** The names of players whom the server did not have yet, by their position here. */
  newcomers?: Record<number, string>;
  /** When the entry was first made. It dates a hand, and orders two that are both kept. */
  at?: number;
  /** It puts right an entry that the server refused. */
  mends?: boolean;
  /** It changes only a hand's deal, to go with a change of seats. */
  redeal?: boolean;

  /** For the hand that follows the entry `after`. */
  bids?: Bids | null;
  old_bids?: Bids | null;

  rules?: Rules;
  old_rules?: Rules;
  /** The rules change for this game alone. */
  play_on?: boolean;

  start?: NewGame;
}

export interface Operation extends Change {
  id: string;
  /** How many rows the server's copy had when it was made, which says what the phone had seen. */
  known?: number;
  /** At an event, who had the seats. If the organiser has changed them, it goes to another game. */
  seated?: string[];
  answer?: Answer;
  about?: string;
}

export interface NewGame {
  game: string;
  players: string[];
  rules: Rules;
  first_dealer: number;
  side_names?: (string | null)[];
  played_on?: string;
  rematch_of?: string;
}

/** Each action is in storage, and in `view`, when it returns. None waits for the server. */
export interface HeldGame {
  /** It changes when the server answers with another game, such as another phone's rematch. */
  id: string;
  /** This phone, to compare with a row's or a question's `device`. */
  device: string;
  /** Worked out afresh on each read. Null until a game that was not held has been fetched. */
  view: View | null;
  status: Status;
  /** The listener is not called at once. Returns a function that unsubscribes. */
  subscribe(listener: () => void): () => void;

  /**
   * Add an entry at the end, or above the row `before`, and return its id. Seats may be names.
   * Give a Sheepshead hand its dealer and sit-outs, so that it keeps them wherever it ends up.
   */
  add(entry: Entry, label: string, before?: string): string;
  /** Correct a row, or bring a deleted one back. */
  replace(id: string, entry: Entry, label: string): void;
  /** Give a row the deal of this hand, after a change of seats above it. */
  redeal(id: string, hand: Entry): void;
  remove(id: string, label: string): void;
  /** Make the actions taken inside `actions` one, for Undo. Put a seating first. */
  together(label: string, actions: () => void): void;
  amend(rules: Rules, label: string): void;
  /** Takes `Sheet.playOn`. */
  playOn(rules: Rules, label: string): void;
  /** Adding a hand at the end clears the bids, and undoing it shows them again. */
  shareBids(bids: Bids | null): void;
  /** Reverse `view.lastAction`. Given one that has been undone already, it returns false. */
  undo(action: Action): boolean;
  /** The game as it would be with an action undone. */
  without(action: Action): Game;
  /** Do again what has just been undone. */
  redo(action: Action): void;
  answer(answer: Answer): void;
  /** Return the id of the next game, to open: the one that there is, or a new one. */
  rematch(table: Pick<NewGame, "players" | "first_dealer" | "side_names">): string;
}

/** What is kept under a game's id. */
export interface Kept {
  game: Game;
  /** For each entry of this phone's that another phone had entered first, the id of theirs. */
  same?: Record<string, string>;
  question?: Question | null;
  /** When it was last written, to let the oldest go. */
  at?: number;
}

/** An answer that came from Scorekeeper. */
export interface Reply {
  status: number;
  outdated?: boolean;
  error?: string;
  deleted?: boolean;
  erased?: boolean;
  game?: Game;
  /** So many rows are left out of `game`, being as in the copy whose tag was sent. */
  first_row?: number;
  done?: string[];
  same?: Record<string, string>;
  question?: Question | null;
  [other: string]: any;
}

/** Resolves to null when there is no answer. With a body it is a POST. */
export type Request = (path: string, body?: object, tag?: string) => Promise<Reply | null>;
