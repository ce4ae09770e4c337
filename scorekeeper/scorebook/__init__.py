"""What people do with a scorebook. Every function here works within one.

A scorebook     books, house_rules, players, teams, presets, bounds, erasing, demo
Playing a game  scored (start here), games, entries, lineup, changes, batches, outbox/
Looking back    history, lately, past, story, feats, careers, records, answers
A club's year   standings, sums, seasons, figures, awards, settling, luck
Events          events/
Imports         imports/
Underneath      summary, rescoring, remembering, just_saved, bulk, long_writes, pauses,
                receipts, days

`receipts` keeps a form from acting twice, and `outbox.receipts` a phone's operation.
"""
