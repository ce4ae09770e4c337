// What operations do to a game. The server's side is `scorebook/outbox/`.
/** @import { Change, Entry, Game, Kept, Operation, Row } from "./types.js" */

/** @param {Row[]} rows */
export const live = (rows) => rows.filter((row) => !row.deleted);

/** @param {Entry} entry */
const isHand = (entry) => entry.kind === "hand";

/** The game as it will be if the server agrees. @param {Kept} kept @param {Operation[]} outbox */
export function applied({ game, same = {} }, outbox) {
  const { rows, setup } = game;
  /** @param {string | null} [id] */
  const find = (id) => rows.findIndex((row) => row.id === (same[id ?? ""] ?? id));
  for (const { key, entry, after, before, ...operation } of outbox) {
    if (operation.answer === "theirs") continue;
    Object.assign(setup.players, operation.newcomers);
    Object.assign(setup.rules, operation.rules);
    if (!operation.play_on) Object.assign(game.rematch_rules ?? {}, operation.rules);
    if (operation.bids !== undefined) game.bids = operation.bids;
    if (!key || (!entry && same[key])) continue;
    const at = find(key);
    if (at >= 0) {
      rows[at] = {
        at: rows[at].at,
        id: rows[at].id,
        entry: entry ?? rows[at].entry,
        deleted: !entry,
        waiting: true,
      };
    } else if (entry) {
      const end = find(before) < 0 ? rows.length : find(before);
      const start = after && find(after) < 0 ? end : find(after) + 1;
      // What another phone put in this place stays out of sight until the two are lined up.
      const between = rows.slice(start, end).filter((row) => row.deleted || row.waiting);
      rows.splice(start, end - start, ...between, {
        id: key,
        entry,
        waiting: true,
        at: operation.at,
      });
      if (!before && isHand(entry)) game.bids = null;
    }
  }
  return game;
}

/** @param {Change} change @returns {Change} */
export const reversed = ({ mends, ...change }) =>
  change.key
    ? { ...change, entry: change.was, was: change.entry }
    : { ...change, rules: change.old_rules, old_rules: change.rules };

/** @param {string[]} players @param {Game} confirmed */
export const newcomersOf = (players, confirmed) =>
  Object.fromEntries([...players.entries()].slice(confirmed.setup.players.length));

/** What a server that went back to an older copy has lost. @param {Game} old @param {Game} now */
export function forgotten(old, now) {
  const newcomers = newcomersOf(old.setup.players, now);
  /** @param {Row} row */
  const onServer = ({ id }) => now.rows.find((row) => row.id === id);
  /** @param {Row} [row] */
  const entryOf = (row) => (row && !row.deleted ? row.entry : null);
  return old.rows.flatMap((row, at) => {
    const theirs = onServer(row);
    if (theirs ? Number(theirs.revision) >= Number(row.revision) : row.deleted) return [];
    const after = live(old.rows.slice(0, at)).pop()?.id;
    const before = old.rows.slice(at).find(onServer)?.id;
    return { key: row.id, entry: entryOf(row), was: entryOf(theirs), after, before, newcomers };
  });
}
