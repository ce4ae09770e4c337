// A Sheepshead hand as the pad holds it: the entry's own fields, and the deal if set by hand.
/** @import { Deal, Entry, Rules, Sheet } from "../../scoring/types.js" */
/** @import { Draft } from "../types.js" */

export const DECK = 120;
const TO_WIN = 61;

/** @param {Rules} rules */
export const bands = ({ schneider_loss_to: lossTo, schneider_win_from: winFrom }) => [
  { outcome: "schneider_loss", least: 0, most: lossTo },
  { outcome: "loss", least: lossTo + 1, most: TO_WIN - 1 },
  { outcome: "win", least: TO_WIN, most: winFrom - 1 },
  { outcome: "schneider_win", least: winFrom, most: DECK },
];

/** @type {(hand: Draft, rules: Rules) => string | undefined} */
export const outcomeOf = ({ outcome, card_points: points }, rules) =>
  outcome ?? bands(rules).find(({ most }) => (points ?? Infinity) <= most)?.outcome;

/** @type {(draft: Draft, sheet: Sheet) => Deal} */
export const dealOf = (draft, sheet) => draft.deal ?? sheet.deals[0];

/** @type {(draft: Draft, sheet: Sheet) => string | undefined} */
export function missingPlayer(draft, sheet) {
  const { sitting_out: out } = dealOf(draft, sheet);
  /** @param {number} player */
  const plays = (player) => sheet.seats.includes(player) && !out.includes(player);
  if (!plays(draft.picker)) return "Tap the picker first.";
  const alone = draft.partner === null || sheet.rules.players_per_hand === 3;
  return alone || plays(draft.partner) ? undefined : "Tap the partner, or Alone.";
}

/**
 * Turn the pad into an entry, or into a sentence that says what to change.
 * @param {Draft} draft
 * @param {Sheet} sheet
 * @returns {Entry | string}
 */
export function entryOf(draft, sheet) {
  const { kind = "hand", picker, partner = null, outcome, card_points, doubles } = draft;
  if (kind === "doubler") return { kind, hands: draft.hands };
  const hand = { kind, ...dealOf(draft, sheet) };
  if (kind === "pot") return hand;
  if (kind === "leaster") return { ...hand, winner: draft.winner };
  if (kind === "penalty") return { ...hand, loser: draft.loser, reason: draft.reason ?? "misplay" };
  const missing = missingPlayer(draft, sheet);
  if (missing) return missing;
  if (!outcomeOf(draft, sheet.rules)) return "Tap what the picker’s side had.";
  return {
    ...hand,
    picker,
    partner: sheet.rules.players_per_hand > 3 ? partner : null,
    ...(outcome && { outcome }),
    ...(typeof card_points === "number" && { card_points }),
    ...(doubles && { doubles }),
  };
}

/**
 * Put an entry back on the pad.
 * @param {Entry} entry
 * @returns {Draft}
 */
export function draftOf({ dealer, sitting_out, partner, ...fields }) {
  return {
    ...fields,
    partner: fields.kind === "hand" ? (partner ?? null) : undefined,
    deal: sitting_out ? { dealer: Number(dealer), sitting_out } : undefined,
    panel: ["hand", "pot"].includes(fields.kind) ? undefined : fields.kind,
  };
}
