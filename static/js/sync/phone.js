// The games that this phone holds, and keeping them in step with the server. It has no DOM.
//
// Each operation has a key of its own in storage, so one tab never overwrites another's.
/** @import { Action, Answer, Change, Game, Kept, NewGame, Operation, Request } from "./types.js" */
/** @import { Storage } from "./storage.js" */
import { changesBetween } from "./operations.js";

const GAMES_KEPT = 30;
const UNDOS_KEPT = 40;
const MOST_SENT = 20_000; // Characters, of up to three bytes; the server takes 64 KB.
// Operations are sent in the order of their keys. Those that repair the server go first.
const [REPAIRS, OUTBOX] = [1e9, 2e9];

const json = JSON.stringify;

/** Give as many operations as one request takes. @param {(Operation & {slot: string})[]} outbox */
function firstFew(outbox) {
  let size = 0;
  return outbox.flatMap(({ slot, ...operation }) =>
    (size += json(operation).length) < MOST_SENT ? operation : [],
  );
}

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

  /** @param {Storage} storage @param {Request} request @param {() => string} newId */
  constructor(storage, request, newId) {
    this.storage = storage;
    this.request = request;
    this.newId = newId;
    /** @type {string} */
    this.device = storage.get("device") ?? newId();
    storage.set("device", this.device);
  }

  /** @param {string} id @returns {string} */
  idOf(id) {
    return this.storage.get(`moved:${id}`) ?? id;
  }

  /** @param {string} id @returns {Kept} */
  kept(id) {
    return this.storage.get(`game:${id}`);
  }

  /** @param {Kept} kept */
  keep(kept) {
    this.storage.set(`game:${kept.game.id}`, { ...kept, at: Date.now() });
  }

  /** Newest first. @returns {Game[]} */
  games() {
    const all = this.storage.keys("game:").map((key) => this.storage.get(key));
    return all.sort((a, b) => b.at - a.at).map((kept) => kept.game);
  }

  /** Take the copy that a page came with, unless one is held: Back brings old pages.
   * @param {Game} game */
  hold(game) {
    this.storage.remove(`moved:${game.id}`);
    if (this.kept(game.id)) return;
    for (const { id } of this.games().slice(GAMES_KEPT)) {
      if (!this.outbox(id).length) this.forget(id);
    }
    this.keep({ game });
  }

  /** @param {string} id */
  forget(id) {
    for (const key of this.storage.keys("")) if (key.includes(`:${id}`)) this.storage.remove(key);
  }

  /** What Undo can reverse, oldest first. @param {string} id @returns {Action[]} */
  actions(id) {
    return this.storage.get(`undo:${id}`) ?? [];
  }

  /** @param {string} id @param {Action[]} actions */
  setActions(id, actions) {
    this.storage.set(`undo:${id}`, actions.slice(-UNDOS_KEPT));
  }

  /** Of one game, or of all. @returns {(Operation & {slot: string})[]} */
  outbox(id = "") {
    return this.storage.keys(`op:${id}`).map((slot) => ({ ...this.storage.get(slot), slot }));
  }

  /** Give the ids of the games that have something to send. */
  unsent() {
    return [...new Set(this.storage.keys("op:").map((key) => key.split(":")[1]))];
  }

  /** The same, in the order that they were begun, which is their order in History. */
  unsentInOrder() {
    const begun = (/** @type {string} */ id) => Number(this.outbox(id)[0]?.at);
    return this.unsent().sort((a, b) => begun(a) - begun(b));
  }

  /** @param {string} id @param {Change} change */
  queue(id, change, lane = OUTBOX) {
    const last = this.storage.keys(`op:${id}:${lane / 1e9}`).pop();
    const { rows, event, setup } = this.kept(id).game;
    const known = lane === OUTBOX ? rows.length : undefined;
    const seated = event ? setup.players.slice(0, setup.starters) : undefined;
    const operation = { ...change, id: this.newId(), at: change.at ?? Date.now(), known, seated };
    const turn = Number(last?.split(":")[2] ?? lane) + 1;
    this.storage.set(`op:${id}:${turn}:${operation.id}`, operation);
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
    const { reachable, outdated, storage } = this;
    const unsent = this.unsent();
    const error = this.errors[id] ?? null;
    const saved = !error && !unsent.includes(id);
    const asksElsewhere = unsent.some((other) => other !== id && this.kept(other)?.question);
    const fragile = Object.keys(storage.unstored).length > 0;
    return { reachable, outdated, error, saved, fragile, asksElsewhere };
  }

  /** @param {number} book @param {NewGame} start */
  start(book, start, id = this.newId()) {
    const { game, players, rules, first_dealer, side_names } = start;
    // Swedish dates are ISO dates.
    const { played_on = new Date().toLocaleDateString("sv") } = start;
    const setup = { players, rules, first_dealer, starters: players.length };
    const empty = { rows: [], bids: null, rematch: null, rematch_rules: rules, can_score: true };
    const sign = this.games().find((each) => each.book === book && each.tag)?.sign ?? "";
    this.keep({ game: { ...empty, id, book, game, played_on, setup, side_names, sign } });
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
      for (const lost of changesBetween(this.kept(id).game, kept.game))
        this.queue(id, lost, REPAIRS);
    }
    for (const { slot, ...operation } of this.outbox(id)) {
      // The question showed where the entry ended up, so the answer covers its corrections too.
      const isAbout =
        operation.id === question?.operation || operation.key === (question?.key ?? "");
      if (isAbout) this.storage.set(slot, { ...operation, answer, about: question?.about });
    }
    this.acted();
  }

  /** Send what waits for any game, and catch up with the open one. @param {string} [open] */
  async sync(open) {
    const first = open && this.kept(this.idOf(open))?.game.tag ? [this.idOf(open)] : [];
    const last = open ? [this.idOf(open)] : [];
    for (const id of new Set([...first, ...this.unsentInOrder(), ...last])) {
      await this.exchange(id);
      if (!this.reachable) break;
    }
  }

  /** Make one request for a game, and take in its answer. @param {string} id */
  async exchange(id) {
    const [before, outbox] = [this.kept(id), this.outbox(id)];
    const tag = before?.game.tag;
    const [first] = outbox;
    const operations = firstFew(outbox);
    const isNews = Boolean(first) && this.asked[id] !== tag + json(operations);
    const shown = json(this.status(id));
    const rematch_of = first?.start?.rematch_of && this.idOf(first.start.rematch_of);
    // The game before a rematch goes first, since the two are linked when this one is started.
    if (rematch_of && this.outbox(rematch_of)[0]?.start) return;
    const start = { ...first?.start, id, at: first?.at, rematch_of, in_play: outbox.length > 1 };
    const reply = await (first?.start
      ? this.request(`/games/start?book=${before.game.book}`, start)
      : this.request(`/games/${id}/held`, isNews ? { operations, brief: true } : undefined, tag));
    this.reachable = Boolean(reply);
    if (reply) {
      this.outdated ||= Boolean(reply.outdated);
      this.errors[id] = reply.error;
    }
    // Stamps have no order. An answer is newer than the copy that was held when it was asked for;
    // if another tab has replaced that copy meanwhile, the next request settles it.
    const now = this.kept(id);
    // Nor may a poll bring other players under a hand that was entered while it was on its way.
    const isOvertaken = !first && this.outbox(id)[0]?.seated;
    const isCurrent = now?.game.tag === tag && !now === !before && !isOvertaken;
    if (isCurrent && reply?.game) {
      const { game, same, done = first?.start ? [first.id] : [] } = reply;
      if (reply.first_row) game.rows.unshift(...now.game.rows.slice(0, reply.first_row));
      // A poll settles no question. One about an outbox that has since changed is asked again.
      let question = json(this.outbox(id)) === json(outbox) ? reply.question : null;
      if (first && !isNews) question = now.question;
      if (game.id === id) this.take(now, { game, same, question }, done);
      else this.move(id, game, outbox.length);
      const rest = operations.filter((operation) => !done.includes(operation.id));
      this.asked[id] = isNews && question ? game.tag + json(rest) : "";
    } else if (reply?.erased) {
      this.forget(id);
    } else if (isCurrent && tag && now.game.can_score && reply?.status === 404 && !reply.deleted) {
      this.keep({ ...now, question: { kind: "gone" } });
    }
    if (reply?.game || reply?.erased || json(this.status(id)) !== shown) this.tell();
    if (reply?.game && !this.asked[id] && this.outbox(id).length) this.sendSoon();
  }

  /** @param {Kept | null} old @param {Kept} news @param {string[]} done */
  take(old, { game, same, question }, done) {
    const outbox = this.outbox(game.id);
    const settled = outbox.filter(({ id }) => done.includes(id));
    if (old && game.can_score) {
      // A server that went back to an older copy has lost these.
      for (const lost of changesBetween(game, old.game)) {
        if (!settled.some(({ key }) => key === lost.key)) this.queue(game.id, lost, REPAIRS);
      }
      if (!outbox.length) this.noteOwnForms(old.game, game);
    }
    this.keep({ game, same: { ...old?.same, ...same }, question });
    for (const { slot } of settled) this.storage.remove(slot);
  }

  /** Let Undo reverse what this phone did on another page, such as the change log.
   * @param {Game} old @param {Game} game */
  noteOwnForms(old, game) {
    const own = game.rows.filter(({ device }) => device === this.device).map(({ id }) => id);
    const changes = changesBetween(old, game).filter(({ key }) => own.includes(key ?? ""));
    if (!changes.length) return;
    const action = { id: this.newId(), label: "last change", changes };
    this.setActions(game.id, [...this.actions(game.id), action]);
  }

  /** Join the rematch that another phone started first, or the game kept for a former table.
   * @param {string} id @param {Game} game @param {number} length Of the outbox, as sent. */
  move(id, game, length) {
    const outbox = this.outbox(id);
    const rest = outbox.filter(({ start }) => !start);
    // An empty game joins one with other seats, which would misfile a hand entered since.
    if (outbox[0].start && length === 1 && rest.length) return;
    this.hold(game);
    for (const { slot, ...operation } of rest)
      this.storage.set(slot.replace(id, game.id), operation);
    this.storage.set(`undo:${game.id}`, this.storage.get(`undo:${id}`));
    if (json(this.kept(id).game.setup.players) === json(game.setup.players)) {
      this.storage.set(`pad:${game.id}`, this.storage.get(`pad:${id}`));
    }
    this.forget(id);
    this.storage.set(`moved:${id}`, game.id);
  }
}
