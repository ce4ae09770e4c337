"""Every Spades house option, and the presets."""

from typing import Annotated, Literal

from scorekeeper.games.options import DISPUTED, Option, Preset, Rules
from scorekeeper.games.shapes import MAX_ENTRIES

TABLE = "The table"
BIDS = "Bidding"
BAGS = "Bags"
NILS = "Nils"
BLIND = "Blind bids"
BIG = "Big hands"
RENEGES = "Reneges"
END = "Ending the game"

POINTS = (0, 10_000)


class SpadesRules(Rules):
    target: Annotated[
        int | None,
        Option(
            DISPUTED,
            "Play to",
            "The first side to reach this wins. A tie plays another hand.",
            bounds=(1, 100_000),
            says="To {}",
            off="No target",
            headline=True,
        ),
    ] = 500
    set_penalty: Annotated[
        Literal["bid", "short", "none"],
        Option(
            DISPUTED,
            "When a side is set",
            "Bid 7 and took 5: −70, −20 or 0.",
            choices={
                "bid": "A set costs the bid",
                "short": "A set costs 10 a trick short",
                "none": "A set scores 0",
            },
        ),
    ] = "bid"
    failed_nil_tricks: Annotated[
        Literal["bags", "help", "ignored"],
        Option(
            DISPUTED,
            "Tricks taken by a failed nil",
            "Nil takes 1, partner bid 4 and takes 3: only helping makes the 4.",
            choices={
                "bags": "A failed nil’s tricks are bags",
                "help": "A failed nil’s tricks help the partner",
                "ignored": "A failed nil’s tricks are ignored",
            },
        ),
    ] = "bags"
    partners: Annotated[
        bool | None,
        Option(
            TABLE,
            "Partners",
            "Partners sit opposite. Two or three players are always solo.",
            choices={None: "Partners when four or six play", True: "Partners", False: "Solo"},
            by_size=True,
        ),
    ] = None
    tricks_per_hand: Annotated[
        int | None,
        Option(
            TABLE,
            "Tricks in a hand",
            "Usually 13, or 17 for three or six players. Three with jokers play 18.",
            bounds=(1, 26),
            says="{} tricks a hand",
            off="The usual tricks",
            by_size=True,
        ),
    ] = None
    bidding: Annotated[
        Literal["player", "side"],
        Option(
            BIDS,
            "Who bids",
            "With books, partners agree on one bid, say 7, and nobody bids nil.",
            choices={"player": "Each player bids", "side": "One bid a side (books)"},
        ),
    ] = "player"
    min_side_bid: Annotated[
        int | None,
        Option(
            BIDS,
            "Board",
            "The least a side may bid, usually 4. A side with a nil is exempt.",
            bounds=(0, 26),
            says="Board is {}",
            off="No board",
            zero_is_off=True,
        ),
    ] = 0
    first_hand_bids_itself: Annotated[
        bool,
        Option(
            BIDS,
            "The first hand bids itself",
            "Hand 1 has no bids, bags or sets: 8 tricks score 80.",
            off="The first hand is bid",
        ),
    ] = False
    bag_value: Annotated[
        int,
        Option(
            BAGS,
            "A bag is worth",
            "Bid 8 and took 10: 82, 80 or 78.",
            choices={1: "Bags score 1", 0: "Bags score 0", -1: "Bags cost 1"},
        ),
    ] = 1
    bag_limit: Annotated[
        int | None,
        Option(
            BAGS,
            "Bags before the penalty",
            "With 10, the tenth bag brings the penalty.",
            bounds=(1, 99),
            says="Penalty at {} bags",
            off="No bag penalty",
            headline=True,
        ),
    ] = 10
    bag_penalty: Annotated[
        int | None,
        Option(
            BAGS,
            "Bag penalty",
            "Points lost at the limit. Some tables use 50 or 110.",
            bounds=POINTS,
            says="Bag penalty {}",
            off="Bags cost nothing",
        ),
    ] = 100
    bags_carry_over: Annotated[
        bool,
        Option(
            BAGS,
            "Extra bags carry over",
            "Reaching 12 of 10 bags leaves 2. Without this it leaves 0.",
            off="Bags return to 0",
        ),
    ] = True
    nil: Annotated[
        int | None,
        Option(
            NILS,
            "Nil",
            "Won for taking no trick, lost for taking any: +100 or −100.",
            bounds=POINTS,
            says="Nil {}",
            off="No nil",
        ),
    ] = 100
    blind_nil: Annotated[
        int | None,
        Option(
            NILS,
            "Blind nil",
            "A nil bid before seeing the cards: +200 or −200.",
            bounds=POINTS,
            says="Blind nil {}",
            off="No blind nil",
        ),
    ] = 200
    nil_needs_contract: Annotated[
        bool,
        Option(
            NILS,
            "A nil needs the partner’s contract",
            "A clean nil is lost all the same when its side is set.",
            off="A nil stands on its own",
        ),
    ] = False
    double_nil: Annotated[
        Literal["each", "together"],
        Option(
            NILS,
            "When both partners bid nil",
            "One makes it and one fails: 0 apart, or −200 and no bags together.",
            choices={"each": "Two nils score apart", "together": "Two nils win or lose together"},
        ),
    ] = "each"
    blind_side_bid_min: Annotated[
        int | None,
        Option(
            BLIND,
            "Least blind bid for a side",
            "Bid unseen, usually 6 or more, and made, it scores double: 120.",
            bounds=(1, 26),
            says="Blind bids from {}",
            off="No blind side bids",
        ),
    ] = None
    blind_set_doubled: Annotated[
        bool,
        Option(
            BLIND,
            "A failed blind bid costs double",
            "A blind 6 that is set costs 120, not 60.",
            off="A failed blind bid costs single",
        ),
    ] = False
    blind_behind: Annotated[
        int | None,
        Option(
            BLIND,
            "Points behind to bid blind",
            "With 100, the pad offers blind bids only to a side that trails by 100.",
            bounds=POINTS,
            says="Blind when {} behind",
            off="Blind at any score",
            zero_is_off=True,
        ),
    ] = 0
    ten_bid_made: Annotated[
        int | None,
        Option(
            BIG,
            "Making a bid of 10 or more wins",
            "“Ten for 200”: 200 in place of 100. Bags still add.",
            bounds=POINTS,
            says="Ten for {}",
            off="Ten scores as any bid",
        ),
    ] = None
    ten_bid_set: Annotated[
        int | None,
        Option(
            BIG,
            "Failing a bid of 10 or more costs",
            "With 200, a bid of 10 that is set scores −200.",
            bounds=POINTS,
            says="A failed ten costs {}",
            off="A failed ten costs as any bid",
        ),
    ] = None
    all_bid_made: Annotated[
        int | None,
        Option(
            BIG,
            "Making a bid of every trick wins",
            "With 500, bidding and taking all 13 scores 500.",
            bounds=POINTS,
            says="Every trick for {}",
            off="Every trick scores as any big bid",
        ),
    ] = None
    all_bid_set: Annotated[
        int | None,
        Option(
            BIG,
            "Failing a bid of every trick costs",
            "With 250, bidding 13 and taking 12 scores −250.",
            bounds=POINTS,
            says="Failing every trick costs {}",
            off="Failing every trick costs as any big bid",
        ),
    ] = None
    boston_bonus: Annotated[
        int | None,
        Option(
            BIG,
            "Boston bonus",
            "Extra for taking every trick, whatever the bid: say 100.",
            bounds=POINTS,
            says="Boston bonus {}",
            off="No Boston bonus",
            zero_is_off=True,
        ),
    ] = 0
    boston_wins: Annotated[
        bool,
        Option(
            BIG,
            "A Boston wins the game",
            "Taking all 13 tricks wins on the spot, even from behind.",
            off="A Boston does not end the game",
        ),
    ] = False
    renege_penalty: Annotated[
        Literal["books_moved", "books_lost", "set"],
        Option(
            RENEGES,
            "When a side reneges",
            "Tricks that fell 8–5 count as 5–8, as 5–5 or as 0–5.",
            choices={
                "books_moved": "A renege gives books to the other side",
                "books_lost": "A renege only loses books",
                "set": "A renege is a set",
            },
        ),
    ] = "books_moved"
    renege_books: Annotated[
        int,
        Option(
            RENEGES,
            "Books that a renege costs",
            "Usually 3. A side with fewer loses those that it has.",
            bounds=(1, 26),
            says="A renege costs {} books",
        ),
    ] = 3
    reneges_to_lose: Annotated[
        int | None,
        Option(
            RENEGES,
            "Reneges that lose the game",
            "With 2, a side that reneges twice is out.",
            bounds=(1, 99),
            says="Out at {} reneges",
            off="Any number of reneges",
        ),
    ] = None
    floor: Annotated[
        int | None,
        Option(
            END,
            "The floor",
            "With −200, a side at −200 or lower is out.",
            bounds=(-100_000, 0),
            says="Out at {}",
            off="No floor",
        ),
    ] = None
    max_hands: Annotated[
        int | None,
        Option(
            END,
            "Hands in a game",
            "With 8, the side ahead after hand 8 wins.",
            bounds=(1, MAX_ENTRIES),
            says="{} hands",
            off="No hand limit",
        ),
    ] = None
    sets_to_lose: Annotated[
        int | None,
        Option(
            END,
            "Sets that lose the game",
            "With 2, a side that is set twice is out.",
            bounds=(1, 99),
            says="Out at {} sets",
            off="Any number of sets",
        ),
    ] = None
    sets_running_to_lose: Annotated[
        int | None,
        Option(
            END,
            "Sets running that lose the game",
            "With 2 here and 3 above: two sets running, or three in all.",
            bounds=(1, 99),
            says="Out at {} sets running",
            off="Any number of sets running",
        ),
    ] = None
    sets_in_a_row: Annotated[
        bool,
        Option(
            END, "Only sets in a row count", "Set, made, set counts as one.", off="All sets count"
        ),
    ] = False


PRESETS = {
    "standard": Preset("Standard", "To 500, with nils and bags.", SpadesRules()),
    "short": Preset(
        "Short", "To 250; five bags cost 50.", SpadesRules(target=250, bag_limit=5, bag_penalty=50)
    ),
    "books": Preset(
        "Books",
        "One bid a side, to 350; two sets lose.",
        SpadesRules(
            bidding="side",
            target=350,
            min_side_bid=4,
            bag_value=0,
            bag_limit=None,
            sets_to_lose=2,
            ten_bid_made=200,
            blind_side_bid_min=6,
            blind_behind=100,
            first_hand_bids_itself=True,
        ),
    ),
}
