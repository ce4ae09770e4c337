// A scorer's side of the table: from the pad, through the outbox, to the server.
import { decide } from "./decisions.js";
import { Draft } from "./draft.js";
import { ask, poll } from "./live.js";
import { say, unsay } from "./messages.js";
import { Outbox, formOf } from "./outbox.js";
import { sheet } from "./sheet.js";
import { element, same } from "./tools.js";

const strings = (values) => values.map(String);

export class Scorer {
  constructor(table, GamePad) {
    Object.assign(this, { table, GamePad, outbox: new Outbox(table.id), draft: new Draft(table.id) });
    // Until a send has failed, a waiting entry is only "saving", and takes no room on the sheet.
    this.stalled = this.outbox.items.length > 0;
    document.addEventListener("submit", (event) => {
      if (event.target.matches("#pad")) this.save(event.submitter);
      else if (event.submitter?.matches("[data-undo]")) this.undo(event.submitter);
      else return;
      event.preventDefault();
    });
  }

  get saving() {
    return this.outbox.items.length > 0;
  }

  get trouble() {
    return this.saving && this.stalled && `${this.outbox.items.length} not saved yet`;
  }

  // The hand to enter next: the server's, moved on by whatever waits on this phone.
  get next() {
    const { state } = sheet;
    const waiting = this.outbox.items.filter((item) => !item.replaces);
    const last = waiting.at(-1);
    const dealt = waiting.filter((item) => item.isHand).at(-1)?.values.dealer?.[0];
    const turn = state.deals.findIndex((deal) => String(deal.dealer) === dealt) + 1;
    const deal = state.deals[turn % state.deals.length];
    const known = { dealer: strings([deal.dealer]), sitting_out: strings(deal.sitting_out) };
    if (!last) return { ...state, known: { ...state.known, ...known } };
    const place = { number: last.number + 1, hand: last.hand + Number(last.isHand) };
    return { ...state, ...place, known: { ...state.blank, ...known }, mayBidBlind: null };
  }

  sheetChanged() {
    this.undecided = false; // Whatever stood in the way may have gone.
    this.render();
  }

  render() {
    const form = document.getElementById("pad");
    if (form !== (this.pad?.form ?? null)) {
      this.pad = form && new this.GamePad(form);
      if (form) this.pad.ontap = (control) => this.tapped(control);
    }
    const { pad, draft, next } = this;
    draft.follow(next);
    if (pad) {
      if (pad.next && pad.next.hand !== draft.place.hand) pad.restart();
      pad.next = { ...next, hand: draft.place.hand };
      pad.fill(this.mending?.values ?? draft.values);
      pad.render();
    }
    if (pad && draft.overtaken && !this.mending) {
      say("overtaken", `Another phone has just entered hand ${draft.place.hand}.`, {
        "Clear mine": () => this.clear(),
      });
    } else unsay("overtaken");
    this.renderStatus();
  }

  renderStatus() {
    const items = this.stalled ? this.outbox.items : [];
    const lines = items.map(({ text }) => element("li", "", element("b", "", "Not saved yet: "), text));
    document.getElementById("waiting").replaceChildren(...lines);
    const undo = document.querySelector("[data-undo]");
    undo.disabled = this.undoing || !(this.saving || undo.dataset.back);
    if (this.pad) {
      const { dealer, sitting_out = [] } = this.pad.values;
      const usual = this.next.deals.find((deal) => String(deal.dealer) === dealer?.[0]);
      const out = sitting_out.map((player) => this.pad.label("dealer", player)).join(", ");
      const isUsual = usual && same(strings(usual.sitting_out).sort(), [...sitting_out].sort());
      document.querySelector("[data-hand]").textContent = `Hand ${(this.mending ?? this.draft.place).hand}`;
      document.querySelector("[data-deal]").textContent = isUsual ? usual.text : `Sitting out: ${out || "nobody"}`;
    }
    this.table.render();
    sheet.follow();
  }

  tapped(control) {
    if ("clear" in control.dataset) return this.clear();
    if (this.mending) this.mending.values = this.pad.values;
    else this.draft.keep(this.pad.values);
    this.renderStatus();
    if (/^(bid|blind)-/.test(control.name) && this.pad.bids && !this.pad.browsing) {
      this.bidsToShare = true;
      this.sendSoon();
    }
  }

  clear() {
    this.draft.clear();
    this.pad?.restart();
    this.render();
  }

  save(button) {
    const { pad, outbox, draft } = this;
    const entry = { ...pad.describe(button), values: pad.values };
    entry.button = button.name ? { [button.name]: button.value } : {};
    unsay("notice", "hand");
    this.bidsToShare = false;
    if (this.mending) {
      outbox.change(this.mending, entry);
      this.decided();
    } else {
      outbox.add({ ...entry, number: draft.place.number, hand: draft.place.hand });
      draft.clear();
    }
    pad.restart();
    sheet.follow(true);
    this.render();
    pad.keepFocus();
    this.sendSoon();
  }

  decided() {
    this.undecided = this.mending = null;
    unsay("decision");
  }

  sendSoon() {
    this.table.inTurn(() => this.send());
  }

  async send() {
    let item;
    while (!this.undecided && !this.mending && (item = this.outbox.items[0])) {
      const slow = setTimeout(() => this.stall(), 700);
      const { id, number, replaces, revision } = item;
      const fields = { ...item.values, ...item.button, id, number, replaces, revision };
      const answer = await ask(`${this.table.url}/entries`, formOf(fields));
      clearTimeout(slow);
      if (answer?.status === 200) this.outbox.remove(item);
      if (!this.table.take(answer)) return this.refused(item, answer);
      unsay("decision", "server");
      this.stalled &&= this.saving;
      this.render();
    }
    await this.shareBids();
  }

  stall() {
    this.stalled = true;
    this.renderStatus();
  }

  async refused(item, answer) {
    if ([409, 422].includes(answer?.status)) {
      // A decision needs the sheet as it now stands.
      this.table.take(await poll(`${this.table.url}/live`, sheet.tag));
      this.undecided = true;
      decide(this, item, answer);
    } else if (answer) say("server", answer.error);
    this.stalled = this.saving;
    this.render();
  }

  async shareBids() {
    const bids = this.bidsToShare && !this.saving && !this.draft.overtaken && this.pad?.bids;
    if (!bids) return;
    this.bidsToShare = false;
    const answer = await ask(`${this.table.url}/bids`, formOf({ ...bids, number: this.next.number }));
    if (!answer) this.bidsToShare = true;
    if (answer?.status === 422) say("hand", answer.error);
    if (this.table.take(answer)) this.render();
  }

  // Put an entry that never reached the sheet back on the pad.
  takeBack(item) {
    this.outbox.remove(item);
    this.decided();
    this.draft.follow(this.next);
    if (!this.draft.kept) this.draft.keep(item.values);
  }

  undo({ formAction, dataset }) {
    const waiting = this.outbox.items.at(-1);
    this.undoing = true; // A double tap must not undo two.
    this.renderStatus();
    this.table.inTurn(async () => {
      if (!waiting) await this.act(formAction, dataset.back);
      else if (this.outbox.items.some(({ id }) => id === waiting.id)) this.takeBack(waiting);
      else {
        // It was saved while the tap waited its turn.
        const saved = document.querySelector("[data-undo]");
        await this.act(saved.formAction, saved.dataset.back);
      }
      this.sheetChanged();
      setTimeout(() => ((this.undoing = false), this.renderStatus()), 350);
    });
  }

  async act(url, reverse) {
    const answer = await ask(url, formOf({}));
    unsay("notice");
    if (!this.table.take(answer)) say("hand", answer?.error ?? "That needs the server; try again when it is back.");
    else if (reverse) {
      const back = () => this.table.inTurn(() => this.act(reverse).then(() => this.sheetChanged()));
      say("notice", "Undone.", { "Bring it back": back });
    }
  }
}
