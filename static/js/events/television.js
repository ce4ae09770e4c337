// An event's television: it follows every hand, and turns its own pages.
import { keepAwake } from "../sync/request.js";
import { follow } from "./live.js";

const SECONDS_A_PAGE = 10;
let page = 0;

function showPage() {
  const screens = [...document.querySelectorAll(".screen")];
  for (const [n, screen] of screens.entries()) {
    screen.toggleAttribute("hidden", n !== page % screens.length);
  }
}

follow(1, showPage);
keepAwake();
setInterval(() => {
  page += 1;
  showPage();
}, SECONDS_A_PAGE * 1000);
