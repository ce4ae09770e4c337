"""Spades entries. Ann and Cy, in seats 0 and 2, play Bo and Di."""

NIL, BLIND_NIL = "nil", "blind_nil"


def hand(bids, tricks, **more):
    return {"kind": "hand", "bids": bids, "tricks": tricks, **more}


def books(bids, tricks, **more):
    return {"kind": "hand", "side_bids": bids, "side_tricks": tricks, **more}


def unbid(*tricks):
    return {"kind": "hand", "side_tricks": list(tricks)}


def ours(bid, took, **more):
    """Ann and Cy bid and take so many. Bo and Di bid the rest, and at least 2."""
    theirs = max(13 - took, 2)
    bids = [bid // 2, theirs // 2, bid - bid // 2, theirs - theirs // 2]
    return {"kind": "hand", "bids": bids, "side_tricks": [took, 13 - took], **more}
