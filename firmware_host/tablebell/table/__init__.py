"""What a sitting adds to a game: the lobby, menus, the timing of cards, pauses, undo and the journal.

Pure, like the arbiter and the games: no clock, thread, file or device. Start reading at `table.py`.
"""
