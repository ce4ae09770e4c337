// Takes what waits on this phone to the server: undos first, then entries in order, then bids.
import { decide } from "./decisions.js";
import { ask, poll } from "./live.js";
import { say, unsay } from "./messages.js";
import { Outbox, formOf, formOfItem } from "./outbox.js";
import { sheet } from "./sheet.js";

export const SECONDS_TO_SAVE = 12;

export class Courier {
  constructor(table, scorer) {
    Object.assign(this, { table, scorer });
    this.outbox = new Outbox(`outbox:${table.id}`);
    // Undone while waiting. The server may have one of these, and only its answer was lost.
    this.withdrawn = new Outbox(`withdrawn:${table.id}`);
    // Until a send has failed, a waiting entry is only "saving", and takes no room on the sheet.
    this.stall();
  }

  get saving() {
    return this.outbox.items.length > 0;
  }

  get trouble() {
    return this.saving && this.stalled && `${this.outbox.items.length} not saved yet`;
  }

  stall() {
    this.stalled = this.saving;
  }

  share(bids) {
    this.bids = bids;
    if (bids) this.sendSoon();
  }

  sendSoon() {
    this.table.inTurn(() => this.send());
  }

  async send() {
    const { outbox, withdrawn, table, scorer } = this;
    while (!scorer.undecided && !scorer.mending) {
      const [box, path] = withdrawn.items.length ? [withdrawn, "entries/withdraw"] : [outbox, "entries"];
      const [item] = box.items;
      if (!item) return this.sendBids();
      const answer = await ask(`${table.url}/${path}`, formOfItem(item), SECONDS_TO_SAVE);
      if (!box.has(item)) continue;
      if (answer?.status === 200 || (box === withdrawn && answer?.status === 422)) box.remove(item);
      if (!table.take(answer)) return this.refused(outbox.has(item) && item, answer);
      unsay("decision", "server");
      this.stalled &&= this.saving;
      scorer.render();
    }
  }

  async refused(item, answer) {
    const { table, scorer } = this;
    const placeIsGone = answer?.status === 404 && item.instead;
    if (item && ([409, 422].includes(answer?.status) || placeIsGone)) {
      // A decision needs the sheet as it now stands.
      table.take(await poll(`${table.url}/live`, sheet.tag));
      scorer.undecided = this.outbox.has(item);
      if (scorer.undecided) decide(scorer, item, answer);
    } else if (answer) say("server", answer.error);
    this.stall();
    scorer.render();
  }

  async sendBids() {
    const { bids, table, scorer } = this;
    this.bids = null;
    if (!bids || scorer.draft.overtaken) return;
    const { number } = scorer.next;
    const answer = await ask(`${table.url}/bids`, formOf({ ...bids, number }));
    if (!answer && number === scorer.next.number) this.bids ??= bids;
    if (answer?.status === 422) say("hand", answer.error);
    if (table.take(answer)) scorer.render();
  }
}
