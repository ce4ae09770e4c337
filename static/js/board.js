import { keepUp, poll } from "./live.js";

const board = document.querySelector("main");
let tag;

keepUp(async () => {
  const answer = await poll(board.dataset.url, tag);
  document.getElementById("offline").textContent = answer ? (answer.error ?? "") : "Offline";
  if (answer?.status !== 200) return false;
  tag = answer.tag;
  board.innerHTML = answer.text;
  // The server sends the board of a game on to that of its rematch.
  if (answer.outdated || board.querySelector("[data-rematch]")) location.reload();
  return true;
});
