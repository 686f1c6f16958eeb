"""The one place where a file becomes text, however an editor chose to save it."""

import codecs
from pathlib import Path

from tablebell.errors import BadInput

MB = 1_000_000

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),  # before UTF-16, whose mark it begins with
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)

# What comes along when text is pasted from a web page: spaces that are not spaces, and things with no width.
_INVISIBLE = str.maketrans("\u00a0\u202f\u2007\u2009\u3000", " " * 5, "\ufeff\u200b\u200e\u200f\u2060\x1a")


def read_text(path: Path, limit: int) -> str:
    """With plain newlines and plain spaces. A file of more than `limit` bytes is refused."""
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except FileNotFoundError:
        raise BadInput(f"{path}: there is no such file. Check the name and the folder.") from None
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}. Give a text file that you may read.") from None
    if len(data) > limit:
        raise BadInput(f"{path}: the file is over the limit of {limit // MB} MB. Check that it is the right one.")
    text = _decode(data)
    if text is None or "\0" in text:
        raise BadInput(f"{path}: this is not plain text. Save it as text, in UTF-8.")
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n").translate(_INVISIBLE)


def _decode(data: bytes) -> str | None:
    if marked := [encoding for mark, encoding in _MARKS if data.startswith(mark)]:
        guesses = marked[:1]
    elif 0 in data[:2]:  # UTF-16 without a mark: half of the first character is zero
        guesses = ["utf-16-be" if data[0] == 0 else "utf-16-le"]
    else:
        guesses = ["utf-8", "cp1252"]
    for encoding in guesses:
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            continue
    return None
