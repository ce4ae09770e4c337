// The server has refused a waiting entry. Nothing is thrown away until its owner has chosen.
import { say } from "./messages.js";
import { sheet } from "./sheet.js";

export function decide(scorer, item, { status, error, theirs }) {
  const { outbox, courier } = scorer;
  const choice = (action) => () => {
    scorer.decided();
    action();
    courier.stall();
    scorer.render();
    courier.sendSoon();
  };
  const put = (instead) => choice(() => outbox.change(item, { instead }));
  const discard = choice(() => outbox.remove(item));
  const addAtTheEnd = choice(() => outbox.renumber(sheet.state));
  const skip = choice(() => {
    outbox.remove(item);
    outbox.renumber(item);
  });
  const mine = `Yours: ${item.text}.`;
  const both = [`Theirs: ${theirs?.text}.`, mine];

  if (theirs?.isHand && item.isHand) {
    say("decision", [`Another phone entered hand ${item.hand} too.`, ...both], {
      "Keep theirs": discard,
      "Use mine": put({ replaces: theirs.id, revision: theirs.revision }),
      "Keep both": addAtTheEnd,
    });
  } else if (theirs) {
    const stepPast = { number: item.number + 1, hand: item.hand + theirs.isHand };
    say("decision", ["Another phone added something meanwhile. Which came first?", ...both], {
      Theirs: choice(() => outbox.renumber(stepPast)),
      Mine: put({ before: theirs.id }),
      "Discard mine": skip,
    });
  } else if (!document.getElementById("pad")) {
    say("decision", ["The game is over, so this hand was not saved.", mine], { "Discard it": skip });
  } else if (status !== 422) {
    say("decision", ["An entry was undone on another phone.", mine], {
      "Add it as the next hand": addAtTheEnd,
      "Discard it": skip,
    });
  } else if (outbox.items.length === 1 && !scorer.draft.kept && !item.instead) {
    scorer.takeBack(item);
    say("hand", error);
  } else {
    const mend = () => {
      scorer.mending = item;
      scorer.render();
      say("decision", [error, "Put it right on the pad, and save it again."], { "Discard it": skip });
    };
    say("decision", [error, mine], { "Put it right": mend, "Discard it": skip });
  }
}
