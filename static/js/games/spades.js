// Bids from the dealer's left, a nil's own tricks, one side's tricks, Save.
import { Pad } from "../pad.js";
import { element } from "../tools.js";

export default class SpadesPad extends Pad {
  constructor(form) {
    super(form);
    this.facts = form.querySelector("[data-tricks]").dataset;
    this.sides = JSON.parse(this.facts.sides);
    this.steps = Object.fromEntries(this.all("[data-step]").map((step) => [step.dataset.step, step]));
    this.buttons = {};
    for (const [name, step] of Object.entries(this.steps)) {
      const button = element("button", "", element("small", "", step.dataset.name), " ", element("b"));
      Object.assign(button, { type: "button", value: name });
      this.buttons[name] = button;
      const row = name.startsWith("bid") ? "bid" : "tricks";
      const holder = form.querySelector(`[data-steps=${row}]`);
      if (name.startsWith("own")) button.style.order = -1;
      holder.append(button);
    }
    form.addEventListener("keydown", ({ key }) => this.typed(key));
  }

  restart() {
    super.restart();
    this.chosen = null;
  }

  named(prefix) {
    return Object.keys(this.steps).filter((name) => name.startsWith(prefix));
  }

  get bidSteps() {
    if ("bidsItself" in this.facts && this.next.hand === 1) return [];
    const steps = this.named("bid");
    const first = (Number(this.value("dealer") ?? 0) + 1) % steps.length;
    return [...steps.slice(first), ...steps.slice(0, first)];
  }

  // The counts that add up to the hand, so that the last follows from the others.
  get countSteps() {
    return this.named(this.value("by_player") ? "own" : "took");
  }

  get trickSteps() {
    if (this.value("by_player")) return this.countSteps;
    const nils = this.named("own").filter((name) => this.value(name.replace("own", "bid"))?.endsWith("nil"));
    return [...nils, ...this.countSteps];
  }

  get following() {
    const open = this.countSteps.filter((name) => !this.value(name));
    return open.length === 1 ? open[0] : null;
  }

  get unanswered() {
    return [...this.bidSteps, ...this.trickSteps].find((name) => !this.value(name) && name !== this.following);
  }

  isBid(name) {
    return /^(bid|blind)-/.test(name);
  }

  get bids() {
    const steps = this.bidSteps;
    if (!steps.length || !steps.every((name) => this.value(name))) return null;
    return Object.fromEntries(Object.entries(this.values).filter(([name]) => this.isBid(name)));
  }

  tapped(control) {
    if (this.buttons[control.value] === control) this.chosen = control.value;
    if (control.name === "by_player") this.restart();
    if (!this.steps[control.name]) return;
    const counts = this.countSteps;
    if (counts.includes(control.name) && counts.every((name) => this.value(name))) {
      this.set(counts.findLast((name) => name !== control.name));
    }
    this.chosen = this.browsing || !this.unanswered ? control.name : null;
  }

  typed(key) {
    const value = { n: "nil", b: "blind_nil" }[key] ?? key;
    const keys = this.panel === "main" ? this.inputs(this.step) : [];
    const match = keys.find((input) => input.value === value && input.offsetParent);
    match?.focus();
    match?.click();
  }

  render() {
    super.render();
    const asked = [...this.bidSteps, ...this.trickSteps];
    this.step = asked.includes(this.chosen) ? this.chosen : (this.unanswered ?? this.countSteps[0]);
    const counted = this.countSteps.reduce((sum, name) => sum + Number(this.value(name) ?? 0), 0);
    for (const [name, step] of Object.entries(this.steps)) {
      step.disabled = !asked.includes(name);
      step.classList.toggle("later", name !== this.step);
      const button = this.buttons[name];
      const follows = name === this.following && String(Math.max(this.facts.tricks - counted, 0));
      const answer = follows || this.answer(name);
      button.hidden = step.disabled;
      button.lastChild.textContent = answer ?? (name.startsWith("bid") ? "bid" : "took");
      button.classList.toggle("done", Boolean(answer));
      button.setAttribute("aria-current", name === this.step ? "step" : "false");
    }
    this.form.querySelector("[data-steps=tricks]").classList.toggle("crowded", this.trickSteps.length > 3);
    this.offerBlindBids();
  }

  answer(name) {
    const label = this.label(name, this.value(name))?.replace("Blind nil", "B. nil");
    const blind = this.value(name.replace("bid-side", "blind")) === "y";
    return label && blind ? `${label} blind` : label;
  }

  offerBlindBids() {
    this.sides.forEach((players, side) => {
      const blindNils = players.flatMap((player) => this.all(`[name=bid-${player}][value=blind_nil]`));
      for (const input of [...blindNils, ...this.inputs(`blind-${side}`)]) {
        input.parentNode.hidden = !(this.next.mayBidBlind?.[side] ?? true) && !input.checked;
      }
    });
  }

  isNext(control) {
    return this.panel !== "main" || control.name === this.step;
  }

  missing() {
    const name = this.unanswered;
    if (!name) return null;
    this.restart();
    this.render();
    return `Tap the ${name.startsWith("bid") ? "bid" : "tricks"} of ${this.steps[name].dataset.name} first.`;
  }

  describe() {
    const told = (names) => names.map((n) => `${this.steps[n].dataset.name} ${this.buttons[n].lastChild.textContent}`);
    const inSeatOrder = this.bidSteps.sort();
    const text = `Bids: ${told(inSeatOrder).join(", ") || "none"}. Tricks: ${told(this.trickSteps).join(", ")}`;
    return { text, isHand: true };
  }
}
