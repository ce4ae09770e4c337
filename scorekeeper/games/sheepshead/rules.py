"""Every Sheepshead house option, and the presets."""

from typing import Annotated, Literal

from scorekeeper.games.options import DISPUTED, Option, Preset, Rules
from scorekeeper.games.shapes import MAX_ENTRIES

TABLE = "The table"
PAYOUTS = "Payouts"
DOUBLES = "Cracks and doublers"
POTS = "Pots"


class SheepsheadRules(Rules):
    double_on_the_bump: Annotated[
        bool,
        Option(
            DISPUTED,
            "Double on the bump",
            "A picker’s loss pays double: −4 in place of −2.",
            off="No double on the bump",
            headline=True,
        ),
    ] = False
    partner_pays_no_tricks: Annotated[
        bool,
        Option(
            DISPUTED,
            "The partner shares a no-trick loss",
            "Picker −6 and partner −3. Without this the picker pays all 9.",
            off="The picker pays a no-trick loss alone",
        ),
    ] = True
    stake_cents: Annotated[
        int | None,
        Option(
            DISPUTED,
            "Cents a point",
            "With 25, a total of +8 collects $2.00, and the sheet shows who pays whom.",
            bounds=(1, 10_000),
            says="{}¢ a point",
            off="No stake",
        ),
    ] = None
    players_per_hand: Annotated[
        int | None,
        Option(
            TABLE,
            "Players in a hand",
            "With more at the table, the dealer sits out, then those to the dealer’s right.",
            choices={
                None: "Everyone, up to five",
                3: "Three-handed",
                4: "Four-handed",
                5: "Five-handed",
            },
            by_size=True,
        ),
    ] = None
    max_hands: Annotated[
        int | None,
        Option(
            TABLE,
            "Hands in a game",
            "With 30, the game ends after hand 30. Otherwise the table ends it.",
            bounds=(1, MAX_ENTRIES),
            says="{} hands",
            off="The table ends the game",
        ),
    ] = None
    schneider_win_from: Annotated[
        int,
        Option(
            PAYOUTS,
            "The picker schneiders from",
            "The card points that double a win. Some tables use 90.",
            bounds=(62, 120),
            says="Schneider win from {}",
        ),
    ] = 91
    schneider_loss_to: Annotated[
        int,
        Option(
            PAYOUTS,
            "The picker is schneidered up to",
            "The card points that double a loss. Some tables use 29.",
            bounds=(0, 59),
            says="Schneider loss up to {}",
        ),
    ] = 30
    no_trick_unit: Annotated[
        int,
        Option(
            PAYOUTS,
            "A no-tricker pays",
            "Each opponent’s share when one side takes every trick. Some tables use 4.",
            bounds=(1, 10),
            says="No-tricker pays {}",
        ),
    ] = 3
    bump_doubles_no_tricks: Annotated[
        bool,
        Option(
            PAYOUTS,
            "The bump doubles a no-trick loss too",
            "With the bump, no tricks costs the picker 12. Without this it stays at 6.",
            off="The bump spares a no-trick loss",
        ),
    ] = True
    leaster_points: Annotated[
        int,
        Option(
            PAYOUTS,
            "A leaster pays",
            "With 2, each of four others pays the winner 2: +8.",
            bounds=(0, 100),
            says="Leaster pays {}",
        ),
    ] = 1
    doublers: Annotated[
        Literal["queue", "stack"],
        Option(
            DOUBLES,
            "Two doublers at once",
            "Queued, the next two hands are ×2. Stacked, the next hand is ×4.",
            choices={"queue": "Doublers queue", "stack": "Doublers stack"},
        ),
    ] = "queue"
    max_doubles: Annotated[
        int | None,
        Option(
            DOUBLES,
            "Most doubles on a hand",
            "With 2, cracks and doublers stop at ×4. The bump is apart.",
            bounds=(0, 20),
            says="At most {} doubles",
            off="No cap on doubles",
        ),
    ] = None
    pots: Annotated[
        bool,
        Option(
            POTS,
            "A pot when nobody picks",
            "Puts a Pot key on the pad. Everyone pays 1, and the next picker plays for it.",
            off="No Pot key",
        ),
    ] = False
    pot_win: Annotated[
        Literal["one", "all"],
        Option(
            POTS,
            "When the picker wins",
            "With two pots of 5, the picker’s side takes 5 or 10.",
            choices={"one": "A win takes one pot", "all": "A win takes every pot"},
        ),
    ] = "one"
    pot_loss: Annotated[
        Literal["one", "all"],
        Option(
            POTS,
            "When the picker loses",
            "With two pots of 5, the picker’s side pays in 5 or 10.",
            choices={"one": "A loss matches one pot", "all": "A loss matches every pot"},
        ),
    ] = "one"
    pot_with_leaster: Annotated[
        bool,
        Option(
            POTS,
            "Every leaster starts a pot",
            "The leaster is paid as usual, and everyone seated also puts in 1.",
            off="A leaster starts no pot",
        ),
    ] = False


PRESETS = {
    "standard": Preset("Standard", "61 wins; schneider pays double.", SheepsheadRules()),
    "bump": Preset(
        "Bump", "A picker’s loss pays double.", SheepsheadRules(double_on_the_bump=True)
    ),
}
