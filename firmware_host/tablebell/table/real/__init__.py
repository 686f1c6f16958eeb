"""Real cards, each with a sticker that the reader knows by its UID.

`match.py` referees a game played with them. `workshop.py` has the menus that lead to `enrolling.py` and
`checking.py`.
"""
