// A scorer's side of the table: the pad, the hand on it, Save and Undo.
import { Courier, SECONDS_TO_SAVE } from "./courier.js";
import { Draft, differences } from "./draft.js";
import { ask } from "./live.js";
import { say, unsay } from "./messages.js";
import { formOf } from "./outbox.js";
import { sheet } from "./sheet.js";
import { element, sameValues } from "./tools.js";

const strings = (values) => values.map(String);

export class Scorer {
  constructor(table, GamePad) {
    Object.assign(this, { table, GamePad, draft: new Draft(table.id), courier: new Courier(table, this) });
    this.outbox = this.courier.outbox;
    document.addEventListener("submit", (event) => {
      if (event.target.matches("#pad")) this.save(event.submitter);
      else if (event.submitter?.matches("[data-undo]")) this.undo(event.submitter);
      else return;
      event.preventDefault();
    });
  }

  // The hand to enter next: the server's, moved on by whatever waits on this phone.
  get next() {
    const { state } = sheet;
    const { deals } = state;
    const waiting = this.outbox.items.filter((item) => !item.instead?.replaces);
    const last = waiting.at(-1);
    if (!last) return state;
    let turn = 0;
    for (const { values } of waiting.filter((item) => item.isHand)) {
      turn = 1 + (values.dealer ? deals.findIndex((deal) => String(deal.dealer) === values.dealer[0]) : turn);
    }
    const { dealer, sitting_out } = deals[turn % deals.length];
    const blank = { ...state.blank, dealer: strings([dealer]), sitting_out: strings(sitting_out) };
    return { ...state, number: last.number + 1, hand: last.hand + last.isHand, blank, known: blank, mayBidBlind: null };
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
    const { pad, draft, next, mending } = this;
    const resumed = draft.follow(next);
    if (pad) {
      if (pad.next && pad.next.hand !== draft.place.hand) pad.restart();
      pad.next = { ...next, hand: (mending ?? draft.place).hand };
      pad.fill(mending ? { ...sheet.state.blank, ...mending.values } : draft.values);
      pad.render();
      form.classList.toggle("mending", Boolean(mending));
      if (resumed) this.courier.share(pad.bids);
    }
    if (pad && draft.overtaken && !mending) {
      say("overtaken", `Another phone has just entered hand ${draft.place.hand}.`, {
        "Clear mine": () => this.clear(),
        [`Mine is hand ${next.hand}`]: () => {
          draft.moveToNextHand();
          this.render();
          this.courier.share(pad.bids);
        },
      });
    } else unsay("overtaken");
    this.renderStatus();
  }

  renderStatus() {
    const items = this.courier.stalled ? this.outbox.items : [];
    const lines = items.map(({ text }) => element("li", "", element("b", "", "Not saved yet: "), text));
    document.getElementById("waiting").replaceChildren(...lines);
    const undo = document.querySelector("[data-undo]");
    undo.disabled = this.undoing || !(this.courier.saving || undo.dataset.back);
    if (this.pad) {
      const { dealer, sitting_out = [] } = this.pad.values;
      const usual = sheet.state.deals.find((deal) => String(deal.dealer) === dealer?.[0]);
      const out = sitting_out.map((player) => this.pad.label("dealer", player)).join(", ");
      const isUsual = usual && sameValues(usual.sitting_out, sitting_out);
      document.querySelector("[data-hand]").textContent = `Hand ${this.pad.next.hand}`;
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
    if (this.pad.isBid(control.name) && !this.pad.browsing && !this.mending) this.courier.share(this.pad.bids);
  }

  clear() {
    const { draft, next } = this;
    if (this.mending) this.mending.values = {};
    else if (draft.overtaken) draft.clear();
    else {
      draft.keep(next.blank);
      this.courier.share(differences(next.known, next.blank) && { clear: "y" });
    }
    this.pad.restart();
    this.render();
  }

  save(button) {
    const { pad, outbox, draft, courier } = this;
    const entry = { ...pad.describe(button), button: button.name ? { [button.name]: button.value } : {} };
    unsay("notice", "hand");
    courier.share(null);
    if (this.mending) {
      outbox.change(this.mending, { ...entry, values: pad.values });
      this.decided();
    } else {
      const { number, hand } = draft.place;
      outbox.add({ ...entry, values: draft.entered(pad.values), number, hand });
      draft.clear();
    }
    pad.restart();
    sheet.follow(true);
    this.render();
    pad.keepFocus();
    courier.sendSoon();
    clearTimeout(this.slow);
    this.slow = setTimeout(() => (courier.stall(), this.renderStatus()), 700);
  }

  decided() {
    this.undecided = this.mending = null;
    unsay("decision");
  }

  // Put an entry that never reached the sheet back on the pad.
  takeBack(item) {
    this.outbox.remove(item);
    this.decided();
    this.draft.follow(this.next);
    if (item.isHand) this.draft.keep({ ...this.next.blank, ...item.values });
  }

  async undo({ formAction, dataset }) {
    const waiting = this.pad && this.outbox.items.at(-1);
    this.undoing = true; // A double tap must not undo two.
    this.courier.share(null);
    this.renderStatus();
    if (waiting) {
      this.draft.park();
      this.courier.withdrawn.add(waiting, waiting.id);
      this.takeBack(waiting);
      this.render();
      this.courier.sendSoon();
    } else if (await this.act(formAction)) {
      say("notice", "Undone.", { "Bring it back": () => this.act(dataset.back) });
    }
    setTimeout(() => ((this.undoing = false), this.renderStatus()), 350);
  }

  // Something that only the server can do, and that may move the table to another hand.
  act(url) {
    return this.table.inTurn(async () => {
      const answer = await ask(url, formOf({}), SECONDS_TO_SAVE);
      unsay("notice");
      if (answer?.status === 200 && this.pad) this.draft.park();
      const done = this.table.take(answer);
      if (!done) say("hand", answer?.error ?? "That needs the server; try again when it is back.");
      this.sheetChanged();
      return done;
    });
  }
}
