// A pad on a page of its own, which posts as any form does.
const form = document.getElementById("pad");

import(form.dataset.pad).then(({ default: GamePad }) => {
  const pad = new GamePad(form);
  // Any bid may be entered in a correction, whatever the score was.
  pad.next = { ...JSON.parse(form.dataset.state), mayBidBlind: null };
  pad.render();
});
