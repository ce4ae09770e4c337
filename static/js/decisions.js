// The server has refused a waiting entry. Nothing is thrown away until its owner has chosen.
import { say } from "./messages.js";
import { sheet } from "./sheet.js";

export function decide(scorer, item, { status, error, theirs }) {
  const { outbox } = scorer;
  const choice = (action) => () => {
    scorer.decided();
    action();
    scorer.stalled = scorer.saving;
    scorer.render();
    scorer.sendSoon();
  };
  const discard = choice(() => outbox.remove(item));
  const addAtTheEnd = choice(() => {
    outbox.change(item, { replaces: null, revision: null });
    outbox.renumber(sheet.state);
  });
  const mine = `Yours: ${item.text}.`;

  if (theirs) {
    say("decision", ["Another phone entered this hand too.", `Theirs: ${theirs.text}.`, mine], {
      "Keep theirs": discard,
      "Use mine": choice(() => outbox.change(item, { replaces: theirs.id, revision: theirs.revision })),
      "Keep both": addAtTheEnd,
    });
  } else if (!document.getElementById("pad")) {
    say("decision", ["The game is over, so this hand was not saved.", mine], { "Discard it": discard });
  } else if (status === 409) {
    say("decision", ["A hand before this one was undone on another phone.", mine], {
      "Add it as the next hand": addAtTheEnd,
      "Discard it": discard,
    });
  } else if (outbox.items.length === 1 && !scorer.draft.kept) {
    scorer.takeBack(item);
    say("hand", error);
  } else {
    const skip = choice(() => {
      outbox.remove(item);
      outbox.renumber(sheet.state);
    });
    const mend = () => {
      scorer.mending = item;
      scorer.render();
      say("decision", [error, "Put it right on the pad, and save it again."], { "Discard it": skip });
    };
    say("decision", [error, mine], { "Put it right": mend, "Discard it": skip });
  }
}
