// What every game's pad shares. It is an ordinary form, of which one panel shows at a time.
// Its values are an object of arrays, by field name.
import { say, unsay } from "./messages.js";

export class Pad {
  constructor(form) {
    this.form = form;
    this.panel = "main";
    this.ontap = () => {};
    form.addEventListener("click", (event) => this.clicked(event.target.closest("input, button")));
    form.addEventListener("input", ({ target }) => target.type === "text" && this.clicked(target));
    form.addEventListener("keydown", (event) => {
      // Arrow keys "click" each radio button that they pass; only Space or Enter moves on.
      this.browsing = event.key.startsWith("Arrow");
      if (["Enter", " "].includes(event.key) && event.target.matches(".key input")) {
        event.preventDefault();
        event.target.click();
      }
    });
    form.addEventListener("keyup", () => (this.browsing = false));
    form.addEventListener("submit", (event) => {
      const missing = this.missing(event.submitter);
      if (!missing) return;
      event.preventDefault();
      event.stopImmediatePropagation();
      say("hand", missing);
    });
  }

  all(selector) {
    return [...this.form.querySelectorAll(selector)];
  }

  inputs(name) {
    return this.all(`input[name="${name}"]`);
  }

  value(name) {
    return this.inputs(name).find((input) => input.checked)?.value;
  }

  label(name, value) {
    return this.inputs(name).find((input) => input.value === value)?.nextSibling.textContent;
  }

  set(name, ...values) {
    for (const input of this.inputs(name)) input.checked = values.map(String).includes(input.value);
  }

  get values() {
    const values = {};
    for (const input of this.all("input:not([type=hidden], :disabled)")) {
      const on = input.type === "text" ? input.value : input.checked;
      if (on) (values[input.name] ??= []).push(input.value);
    }
    return values;
  }

  fill(values) {
    for (const input of this.all("input:not([type=hidden])")) {
      const given = values[input.name] ?? [];
      if (input.type === "text") input.value = given[0] ?? "";
      else input.checked = given.includes(input.value);
    }
  }

  clicked(control) {
    if (!control || control.type === "submit") return;
    const hadFocus = this.form.contains(document.activeElement);
    unsay("hand");
    this.panel = control.dataset.show ?? this.panel;
    this.tapped(control);
    this.render();
    if (hadFocus) this.keepFocus();
    this.ontap(control);
  }

  // When the key that was pressed has gone from view, the keyboard goes on from the next.
  keepFocus() {
    const inView = (control) => control.offsetParent && this.form.contains(control);
    if (inView(document.activeElement)) return;
    this.all("input, button, a").filter(inView).find((c) => this.isNext(c))?.focus({ preventScroll: true });
  }

  render() {
    for (const panel of this.all("[data-panel]")) {
      panel.classList.toggle("later", !panel.dataset.panel.split(" ").includes(this.panel));
    }
  }

  // A new hand begins on the main panel.
  restart() {
    this.panel = "main";
  }

  // The rest is each game's own.
  tapped() {}
  isNext() {
    return true;
  }
  // What must be tapped before this button can save, if anything.
  missing() {}
  isBid() {
    return false;
  }

  // The bids to show on every phone, once they are all in.
  get bids() {
    return null;
  }
}
