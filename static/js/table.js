// The game page: it keeps the sheet live, and gives a scorer the pad.
import { keepUp, poll } from "./live.js";
import { say, unsay } from "./messages.js";
import { sheet } from "./sheet.js";

const main = document.querySelector("main");

const table = {
  url: main.dataset.url,
  id: main.dataset.id,
  reachable: true,
  scorer: null,

  // Requests take turns, so that an older answer can never replace a newer one.
  turn: Promise.resolve(),
  inTurn(task) {
    return (this.turn = this.turn.then(task, task));
  },

  // Take in any answer from the server. True if it brought a new sheet.
  take(answer) {
    this.reachable = Boolean(answer);
    if (answer?.outdated) location.reload();
    if (answer?.status !== 200) return false;
    sheet.replace(answer.text);
    return true;
  },

  render() {
    const sync = document.querySelector("[data-sync]");
    sync.dataset.usual ??= sync.textContent;
    const courier = this.scorer?.courier;
    const trouble = courier?.trouble || (!this.reachable && "Offline: trying again");
    sync.textContent = trouble || (courier?.saving ? "Saving…" : sync.dataset.usual);
    sync.classList.toggle("warning", Boolean(trouble));
  },
};

async function catchUp() {
  await table.scorer?.courier.send();
  const answer = await poll(`${table.url}/live`, sheet.tag);
  const changed = table.take(answer);
  if (answer?.error) say("server", answer.error);
  else if (answer && !table.scorer?.courier.trouble) unsay("server");
  if (changed) table.scorer?.sheetChanged();
  table.render();
  return changed;
}

async function start() {
  if (main.dataset.pad) {
    const [{ Scorer }, game] = await Promise.all([import("./scorer.js"), import(main.dataset.pad)]);
    table.scorer = new Scorer(table, game.default);
    table.scorer.sheetChanged();
  }
  keepUp(() => table.inTurn(catchUp));
  if (location.hash === "#print") {
    history.replaceState(null, "", table.url);
    print();
  }
}

start();
