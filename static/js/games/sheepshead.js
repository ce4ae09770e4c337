// Picker, partner, outcome: the last tap saves.
import { Pad } from "../pad.js";

const DECK = 120;
const OF_EACH_CARD = 4;
const CRACKS_BY_TAPPING = 4;
const OUTCOMES = {
  schneider_loss: "picker schneidered",
  loss: "picker loses",
  win: "picker wins",
  schneider_win: "picker schneiders",
  no_tricks: "picker takes none",
  all_tricks: "picker takes all",
};

export default class SheepsheadPad extends Pad {
  constructor(form) {
    super(form);
    this.panel = form.querySelector("[data-opens-on]").dataset.opensOn;
    this.count = form.elements.count;
    this.count.inputMode = "none"; // The pad has its own digits.
    this.cards = []; // Those tapped while adding up.
    this.addingUp = false;
  }

  restart() {
    super.restart();
    this.cards = [];
  }

  get sittingOut() {
    return this.values.sitting_out ?? [];
  }

  tapped(control) {
    const { dataset, value } = control;
    if (control.name === "dealer") {
      this.set("sitting_out", ...this.next.deals.find((deal) => String(deal.dealer) === value).sitting_out);
    } else if ("crack" in dataset) {
      const cracks = Number(this.value("doubles") ?? 0);
      this.set("doubles", cracks < CRACKS_BY_TAPPING ? cracks + 1 : 0);
    } else if ("addUp" in dataset) {
      this.addingUp = !this.addingUp;
      this.cards = [];
    } else if (control.closest("[data-digits]")) {
      const longer = Number(this.count.value + value);
      this.count.value = longer > DECK ? value : longer;
    } else if (control.closest("[data-cards]") || ("erase" in dataset && this.addingUp)) {
      if (value) this.cards.push(value);
      else this.cards.pop();
      this.count.value = this.cards.reduce((sum, card) => sum + Number(card), 0);
    } else if ("erase" in dataset) {
      this.count.value = this.count.value.slice(0, -1);
    }
  }

  render() {
    super.render();
    this.renderPlayers();
    this.renderCount();
    const cracks = Number(this.value("doubles") ?? 0);
    const crack = this.form.querySelector("[data-crack]");
    crack.textContent = cracks ? `Crack ×${2 ** cracks}` : "Crack";
    crack.setAttribute("aria-pressed", cracks > 0);
  }

  renderPlayers() {
    const out = this.sittingOut;
    for (const button of this.all("[name=winner], [name=loser]")) button.hidden = out.includes(button.value);
    const hide = (input, hidden) => {
      input.parentNode.hidden = hidden;
      input.checked &&= !hidden;
    };
    for (const input of this.inputs("picker")) hide(input, out.includes(input.value));
    // "Alone" takes the picker's own place in the partner row, so no name ever moves.
    const picker = this.value("picker");
    const [alone, ...partners] = this.inputs("partner");
    if (!alone) return;
    alone.parentNode.hidden = !picker;
    for (const input of partners) {
      hide(input, out.includes(input.value) || input.value === picker);
      const place = partners.indexOf(input);
      input.parentNode.style.order = place;
      if (input.value === picker) alone.parentNode.style.order = place;
    }
  }

  renderCount() {
    const { form } = this;
    form.classList.toggle("counting", this.panel === "exact" && !this.missingPlayer);
    form.querySelector("[data-digits]").hidden = this.addingUp;
    form.querySelector("[data-cards]").hidden = !this.addingUp;
    form.querySelector("[data-add-up]").setAttribute("aria-pressed", this.addingUp);
    for (const card of this.all("[data-cards] button")) {
      const held = this.cards.filter((value) => value === card.value).length;
      card.querySelector("[data-held]").textContent = held ? `×${held}` : "";
      card.disabled = held === OF_EACH_CARD;
    }
    const count = this.counted;
    const buried = Number(form.querySelector("[data-buried]").dataset.buried);
    const possible = { picker_no_tricks: count !== null && count <= buried, others_no_tricks: count === 0 };
    for (const pile of this.all("[name=pile]")) {
      pile.disabled = possible[pile.value] === false;
      const [whose, outcome] = pile.children;
      whose.textContent = `${(whose.dataset.name ??= whose.textContent)} ${pile.value in possible ? "" : (count ?? "")}`;
      outcome.textContent = count === null ? "count either pile" : this.reading(pile.value);
    }
  }

  get counted() {
    return /^\d+$/.test(this.count.value) && this.count.value <= DECK ? Number(this.count.value) : null;
  }

  // The bands come from the server, on the outcome buttons.
  reading(pile) {
    const own = pile.startsWith("picker");
    const points = own ? this.counted : DECK - this.counted;
    const band = this.all("[data-most]").find((button) => points <= button.dataset.most).value;
    const outcome = pile.endsWith("no_tricks") ? (own ? "no_tricks" : "all_tricks") : band;
    return OUTCOMES[outcome];
  }

  get missingPlayer() {
    if (!this.value("picker")) return "Tap the picker first.";
    return this.inputs("partner").length && !this.value("partner") ? "Tap the partner, or Alone." : null;
  }

  missing(button) {
    if (!["outcome", "pile"].includes(button.name)) return null;
    const noCount = button.name === "pile" && this.counted === null;
    return this.missingPlayer ?? (noCount ? `Tap the card points first, from 0 to ${DECK}.` : null);
  }

  describe({ name, value, textContent }) {
    const picker = this.label("picker", this.value("picker"));
    const partner = this.value("partner") ?? "alone";
    const side = `${picker} picked ${partner === "alone" ? partner : `with ${this.label("partner", partner)}`}`;
    const text = {
      outcome: () => `${side}: ${OUTCOMES[value]}`,
      pile: () => `${side}; ${value.startsWith("picker") ? "they" : "the others"} had ${this.counted}: ${this.reading(value)}`,
      winner: () => `Leaster: ${textContent}`,
      loser: () => `${this.label("reason", this.value("reason"))}: ${textContent} pays`,
      doubler: () => `Doubler for ${textContent}`,
    }[name]();
    return { text, isHand: name !== "doubler" };
  }
}
