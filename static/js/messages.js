// The one message above the pad, with the choices that go with it.
import { element } from "./tools.js";

const box = document.getElementById("messages");
let showing = box.childElementCount ? "notice" : null;

export function say(topic, lines, choices = {}) {
  const buttons = Object.entries(choices).map(([label, onclick]) =>
    Object.assign(element("button", "", label), { type: "button", onclick }),
  );
  const message = element("div", topic === "notice" ? "notice" : "problem");
  message.dataset.topic = topic;
  message.append(...[lines].flat().map((line) => element("p", "", line)));
  if (buttons.length) message.append(element("div", "buttons", ...buttons));
  if (showing === topic && box.textContent === message.textContent) return;
  // A hand that waits for a decision outranks every other message.
  if (showing === "decision" && topic !== "decision") return;
  showing = topic;
  box.replaceChildren(message);
}

export function unsay(...topics) {
  if (!topics.includes(showing)) return;
  showing = null;
  box.replaceChildren();
}
