"""A deck as a TOML file. The box keeps its own decks in this same format."""

import json
import re
from pathlib import Path
from typing import Any

from tablebell.errors import BadInput, quoted, suggest
from tablebell.files.text import MB, read_text
from tablebell.files.toml import TomlError, parse_toml
from tablebell.games import GAMES
from tablebell.table.shelf import Deck

FORMAT = 1
LIMIT = 1 * MB
KEYS = ("format", "name", "game", "kind", "tags")

_NAME = re.compile(r"[a-z0-9][a-z0-9-]{0,15}")
_UID = re.compile(r"([0-9A-F]{2}){4,10}")


def read_uid(text: str) -> str:
    """In any case, with or without spaces, colons or dashes between its bytes."""
    uid = re.sub(r"[\s:-]", "", text).upper()
    if not _UID.fullmatch(uid):
        raise BadInput(f"{quoted(text)} is no UID. Give 4 to 10 bytes in hex, like 04416D412B0289.")
    return uid


def read_name(text: str) -> str:
    """It becomes a file's name."""
    if not _NAME.fullmatch(text.lower()):
        raise BadInput(f"{quoted(text)} cannot name a deck. Use up to 16 plain letters, digits and dashes.")
    return text.lower()


def empty_deck(name: str, game: str, kind: str | None) -> Deck:
    games = {each.name: each.decks for each in GAMES.values() if each.decks}
    if game not in games:
        raise BadInput(f"{quoted(game)} is no game with cards. {suggest(game, games)}")
    if kind is not None and kind not in games[game]:
        raise BadInput(f"{game} has no deck {quoted(kind)}. {suggest(kind, games[game])}")
    return Deck(read_name(name), game, kind or next(iter(games[game])), {})


def with_tags(deck: Deck, card: str, uids: list[str]) -> Deck:
    cards, tags = {each.lower(): each for each in deck.room}, dict(deck.tags)
    if card.lower() not in cards:
        raise BadInput(f"{quoted(card)} is no card of {deck.kind}. {suggest(card, cards)}")
    card = cards[card.lower()]
    if len(uids) + list(tags.values()).count(card) > deck.room[card]:
        raise BadInput(f"{card} has more stickers than the {deck.room[card]} that {deck.kind} has of it. Remove some.")
    for uid in map(read_uid, uids):
        if uid in tags:
            raise BadInput(f"{uid} is on {tags[uid]} and on {card}. Give each card a sticker of its own.")
        tags[uid] = card
    return Deck(deck.name, deck.game, deck.kind, tags)


def load_deck(path: Path) -> Deck:
    text = read_text(path, LIMIT)
    try:
        return _deck(parse_toml(text))
    except TomlError as error:
        raise BadInput(f"{path}, line {error.line}: {error.problem}") from None
    except BadInput as error:
        raise BadInput(f"{path}: {error}") from None


def _deck(table: dict[str, Any]) -> Deck:
    if type(table.get("format")) is not int:
        raise BadInput(f"there is no `format = {FORMAT}`. Give a file that `tablebell deck export` wrote.")
    if table["format"] != FORMAT:
        raise BadInput(f"format is {quoted(table['format'])}, and this Tablebell reads {FORMAT}. Upgrade it.")
    for key in table:
        if key not in KEYS:
            raise BadInput(f"{quoted(key)} is not a key of a deck. {suggest(key, KEYS)}")
    for key in "name", "game", "kind":
        if not isinstance(table.get(key), str):
            raise BadInput(f'{key} must be text. Add a line like {key} = "...".')
    deck, tags = empty_deck(table["name"], table["game"], table["kind"]), table.get("tags", {})
    if not isinstance(tags, dict):
        raise BadInput("tags must be a table. Put the cards under a line that says [tags].")
    for card, uids in tags.items():
        if not (isinstance(uids, list) and all(isinstance(uid, str) for uid in uids)):
            raise BadInput(f'{quoted(card)} must have a list of UIDs in quotes, like ["04416D412B0289"].')
        deck = with_tags(deck, card, uids)
    return deck


def deck_text(deck: Deck) -> str:
    lines = ["# A Tablebell deck: the UID of the sticker on each card.", f"format = {FORMAT}"]
    lines += [f'name = "{deck.name}"', f'game = "{deck.game}"', f'kind = "{deck.kind}"', "", "[tags]"]
    lines += [f'"{card}" = {json.dumps(uids)}' for card, uids in deck.by_card.items()]
    return "\n".join(lines) + "\n"
