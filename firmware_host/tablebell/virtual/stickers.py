"""The virtual table's real cards: one deck of each game, with a made-up sticker on every card."""

from zlib import crc32

from tablebell.games import GAMES


def virtual_decks(driver: str) -> dict[str, dict[str, str]]:
    """For each game, its cards by UID. A PN532's stickers have seven bytes, and the other readers' five."""
    maker = "04F00D" if driver == "pn532" else "F0"
    return {
        game.name: {
            f"{maker}{crc32(f'{game.name} {index}'.encode()):08X}": card
            for index, card in enumerate((*next(iter(game.decks.values())), *game.extras))
        }
        for game in GAMES.values()
        if game.decks
    }
