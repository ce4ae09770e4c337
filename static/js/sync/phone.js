// The games that this phone holds, and keeping them in step with the server. It has no DOM.
//
// Each operation has a key of its own in storage, so one tab never overwrites another's.
/** @import { Answer, Change, Game, Kept, NewGame, Operation, Reply, Request } from "./types.js" */
/** @import { Shelf } from "./shelf.js" */
import { forgotten } from "./operations.js";

const GAMES_KEPT = 30;
const MOST_SENT = 20_000; // Characters, of up to three bytes; the server takes 64 KB.
// Operations are sent in the order of their keys. Those that repair the server go first.
const [REPAIRS, OUTBOX] = [1e9, 2e9];

export class Phone {
  /** @type {Set<() => void>} */
  listeners = new Set();
  /** @type {Record<string, string | undefined>} */
  errors = {};
  /** What was last sent for a game that has a question open. @type {Record<string, string>} */
  asked = {};
  reachable = true;
  outdated = false;
  sendSoon = () => {};

  /** @param {Shelf} shelf @param {Request} request @param {() => string} newId */
  constructor(shelf, request, newId) {
    this.shelf = shelf;
    this.request = request;
    this.newId = newId;
    /** @type {string} */
    this.device = shelf.get("device") ?? newId();
    shelf.set("device", this.device);
  }

  /** @param {string} id @returns {string} */
  idOf(id) {
    return this.shelf.get(`moved:${id}`) ?? id;
  }

  /** @param {string} id @returns {Kept} */
  kept(id) {
    return this.shelf.get(`game:${id}`);
  }

  /** @param {Kept} kept */
  keep(kept) {
    this.shelf.set(`game:${kept.game.id}`, { ...kept, at: Date.now() });
  }

  /** Newest first. @returns {Game[]} */
  games() {
    const all = this.shelf.keys("game:").map((key) => this.shelf.get(key));
    return all.sort((a, b) => b.at - a.at).map((kept) => kept.game);
  }

  /** Take the copy that a page came with, unless one is held: Back brings old pages.
   * @param {Game} game */
  hold(game) {
    if (this.kept(game.id)) return;
    for (const { id } of this.games().slice(GAMES_KEPT)) {
      if (!this.outbox(id).length) this.forget(id);
    }
    this.keep({ game });
  }

  /** @param {string} id */
  forget(id) {
    for (const key of this.shelf.keys("")) if (key.includes(`:${id}`)) this.shelf.remove(key);
  }

  /** Of one game, or of all. @returns {(Operation & {slot: string})[]} */
  outbox(id = "") {
    return this.shelf.keys(`op:${id}`).map((slot) => ({ ...this.shelf.get(slot), slot }));
  }

  /** @param {string} id @param {Change} change */
  queue(id, change, lane = OUTBOX) {
    const last = this.shelf.keys(`op:${id}:${lane / 1e9}`).pop();
    const operation = { ...change, id: this.newId(), at: change.at ?? Date.now() };
    const turn = Number(last?.split(":")[2] ?? lane) + 1;
    this.shelf.set(`op:${id}:${turn}:${operation.id}`, operation);
    if (change.mends) this.keep({ ...this.kept(id), question: null });
  }

  tell() {
    for (const listener of this.listeners) listener();
  }

  acted() {
    this.sendSoon();
    this.tell();
  }

  /** @param {string} id */
  status(id) {
    const error = this.errors[id] ?? null;
    const { reachable, outdated, shelf } = this;
    const saved = !error && !shelf.keys(`op:${id}`).length;
    return { reachable, outdated, error, saved, fragile: Object.keys(shelf.unstored).length > 0 };
  }

  /** @param {number} book @param {NewGame} start */
  start(book, start, id = this.newId()) {
    const { game, players, rules, first_dealer, side_names } = start;
    // Swedish dates are ISO dates.
    const { played_on = new Date().toLocaleDateString("sv") } = start;
    const setup = { players, rules, first_dealer, starters: players.length };
    const empty = { rows: [], bids: null, rematch: null, rematch_rules: rules, can_score: true };
    this.keep({ game: { ...empty, id, book, game, played_on, setup, side_names } });
    this.queue(id, { start: { ...start, played_on } }, REPAIRS);
    this.acted();
    return id;
  }

  /** The rematch that was started here. @param {string} id */
  rematchOf(id) {
    const next = this.outbox().find(({ start }) => this.idOf(start?.rematch_of ?? "") === id);
    return next?.slot.split(":")[1] ?? null;
  }

  /** @param {string} id @param {Answer} answer */
  answer(id, answer) {
    const { question, ...kept } = this.kept(id);
    this.keep(kept);
    if (question?.kind === "gone") {
      const { setup, book, game, played_on, side_names } = kept.game;
      const { rules, first_dealer } = setup;
      const players = setup.players.slice(0, setup.starters);
      this.start(book, { game, players, rules, first_dealer, played_on, side_names }, id);
      for (const lost of forgotten(kept.game, this.kept(id).game)) this.queue(id, lost, REPAIRS);
    }
    for (const { slot, ...operation } of this.outbox(id)) {
      if (operation.id !== question?.operation) continue;
      this.shelf.set(slot, { ...operation, answer, about: question.about });
    }
    this.acted();
  }

  /** Send what waits for any game, and catch up with the one that is open. @param {string} [open] */
  async sync(open) {
    const waiting = this.shelf.keys("op:").map((key) => key.split(":")[1]);
    for (const id of new Set(open ? [this.idOf(open), ...waiting] : waiting)) {
      await this.exchange(id);
      if (!this.reachable) break;
    }
  }

  /** One request, and taking in its answer. @param {string} id */
  async exchange(id) {
    const before = this.kept(id);
    const tag = before?.game.tag;
    const outbox = this.outbox(id);
    let size = 0;
    const operations = outbox
      .map(({ slot, ...operation }) => operation)
      .filter((operation) => {
        size += JSON.stringify(operation).length;
        return size < MOST_SENT;
      });
    const start = outbox[0]?.start;
    const sent = JSON.stringify(operations);
    const isNews = outbox.length > 0 && this.asked[id] !== tag + sent;
    const shown = JSON.stringify(this.status(id));
    let reply;
    if (start) {
      const rematch_of = start.rematch_of && this.idOf(start.rematch_of);
      // The game before it goes first, since the two are linked when this one is started.
      if (rematch_of && this.outbox(rematch_of)[0]?.start) return;
      const body = { ...start, id, at: outbox[0].at, rematch_of, in_play: outbox.length > 1 };
      reply = await this.request(`/games/start?book=${before.game.book}`, body);
    } else
      reply = await this.request(`/games/${id}/held`, isNews ? { operations } : undefined, tag);
    this.reachable = Boolean(reply);
    if (reply) {
      this.outdated ||= Boolean(reply.outdated);
      this.errors[id] = reply.error;
    }
    // Stamps have no order. An answer is newer than the copy that was held when it was asked for;
    // if another tab has replaced that copy meanwhile, the next request settles it.
    const now = this.kept(id);
    const isCurrent = now?.game.tag === tag && !now === !before;
    if (isCurrent && reply?.game) {
      if (start) reply.done = [outbox[0].id];
      // A question about an outbox that has changed since is asked again, if it still stands.
      if (JSON.stringify(this.outbox(id)) !== JSON.stringify(outbox)) reply.question = null;
      // A poll settles no question: it only shows that the outbox is worth sending again.
      if (!isNews && outbox.length) reply.question = now.question;
      if (reply.game.id !== id) this.move(id, reply.game, outbox.length);
      else this.take(now, reply.game, reply);
      const rest = operations.filter((operation) => !reply.done?.includes(operation.id));
      this.asked[id] = isNews && reply.question ? reply.game.tag + JSON.stringify(rest) : "";
    } else if (isCurrent && tag && reply?.status === 404 && !reply.deleted) {
      if (now.game.can_score) this.keep({ ...now, question: { kind: "gone" } });
    }
    if (reply?.game || JSON.stringify(this.status(id)) !== shown) this.tell();
    if (reply?.game && !this.asked[id] && this.outbox(id).length) this.sendSoon();
  }

  /** @param {Kept | null} old @param {Game} game @param {Reply} reply */
  take(old, game, { done = [], same, question }) {
    const settled = this.outbox(game.id).filter(({ id }) => done.includes(id));
    for (const lost of old && game.can_score ? forgotten(old.game, game) : []) {
      if (!settled.some(({ key }) => key === lost.key)) this.queue(game.id, lost, REPAIRS);
    }
    this.keep({ game, same: { ...old?.same, ...same }, question });
    for (const { slot } of settled) this.shelf.remove(slot);
  }

  /** Join the rematch that another phone started first.
   * @param {string} id @param {Game} game @param {number} length Of the outbox, when it was sent. */
  move(id, game, length) {
    const [, ...rest] = this.outbox(id);
    // An empty game joins one with other seats, which would misfile a hand entered since.
    if (length === 1 && rest.length) return;
    this.hold(game);
    for (const { slot, ...operation } of rest) this.shelf.set(slot.replace(id, game.id), operation);
    this.shelf.set(`undo:${game.id}`, this.shelf.get(`undo:${id}`));
    this.forget(id);
    this.shelf.set(`moved:${id}`, game.id);
  }
}
