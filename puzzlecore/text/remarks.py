"""Telling a title or a remark from a row of a board.

To skip a row would change the puzzle. So a line is a remark only if it cannot be a row, not even
one with a typo; every other line goes to the board's reader, which takes it or refuses it.

The examples here are of a board six wide, whose marks are . 0 1 and the letters O, W and B.
"""

import re
from typing import NamedTuple

from puzzlecore.text.lines import STRAY_BYTE

ANY_WIDTH = 0

_FENCE = r"\s*(```|~~~)"  # around code in Markdown
_COMMENT_SIGN = r"\s*(%|#|//|;)"
_RULER = r"\s*([-=_*])\1\1+"  # '-----'
_LETTERS = rf"(?:[^\W\d_]|{STRAY_BYTE}){{2,}}"  # two letters or more, of any script or encoding
_TWO_NUMBERS = r"\d[\s,;]+\d"
_DATE = (
    r"\b(\d\d?[-/. ]){2}(19|20)\d\d\b"  # '1.10.2020'
    r"|\b(19|20)\d\d([-/.]\d\d?){2}"  # '2020-10-01'
)
_EQUATION = r"\w ?= ?\w"  # 'n = 6'
_GAP = r"[\s,;]+"

_PLACEHOLDERS = "xX"  # people write these for an empty place on any board
_SHORTEST_RUN = 3  # fewer marks than this come together by chance
_SHORTEST_RUN_IN_TEXT = 4  # likewise for marks with gaps, in the middle of a sentence
_WIDEST_RUN = 20  # so many marks in a run are a row, however wide the board
_SPOILED_MARKS = 2  # so many of a row's marks may be lost to typos


class RowShape(NamedTuple):
    """What the rows of one board look like."""

    marks: str
    width: int  # the marks in a row, or ANY_WIDTH
    is_spaced: bool  # '. 0 1' rather than '.01'
    never_remark: str = ""  # a regular expression for whole lines that must not be passed over

    def fits(self, text: str) -> bool:
        """Tell whether the line is as long as a row and spaced like one, whatever its marks."""
        words = text.split()
        words_in_row = self.width if self.is_spaced else 1
        return len("".join(words)) == self.width and len(words) == words_in_row


def has_word(text: str, marks: str) -> bool:
    """Tell whether the line has a word. 'WBW' and 'xx' are marks, and 'kk' is a slip."""
    for run in re.findall(_LETTERS, text):
        letters = set(run)
        if len(letters) > 1 and not letters <= set(marks + _PLACEHOLDERS):
            return True
    return False


def has_long_word(text: str) -> bool:
    """Tell whether the line has a word of three letters, which no single slip makes of marks."""
    return any(
        len(run) >= _SHORTEST_RUN and has_word(run, "") for run in re.findall(_LETTERS, text)
    )


def is_prose(text: str, marks: str = "") -> bool:
    """Tell whether the line has a word, a date or an equation."""
    return has_word(text, marks) or bool(re.search(f"{_DATE}|{_EQUATION}", text))


def is_ruler(text: str) -> bool:
    """Tell whether the line only underlines or parts other lines."""
    return bool(re.fullmatch(_RULER, text))


def is_comment(text: str, marks: str = "", width: int = ANY_WIDTH) -> bool:
    """Tell whether the line is a comment, and not a row that begins with a typo such as '#'."""
    if re.match(_FENCE, text):
        return True
    if not re.match(_COMMENT_SIGN, text):
        return False
    if has_word(text, marks):
        return True  # '% from the lecture'
    words = text.split()
    chars = "".join(words)
    mark_count = _count_marks(chars, marks)
    if len(chars) == width and (mark_count > 0 or len(words) in (1, width)):
        return False  # '# . 0 . . 1' or '######' would fill a row exactly
    is_mostly_marks = mark_count >= _SHORTEST_RUN and 2 * mark_count > len(chars)
    return not (len(words) == 1 and is_mostly_marks)  # '#.0..1.' is a row with a stray sign


def is_remark(text: str, shape: RowShape) -> bool:
    """Tell whether the line cannot be a row of this board, and so may be passed over."""
    if is_comment(text, shape.marks, shape.width):
        return True
    if shape.never_remark and re.fullmatch(shape.never_remark, text):
        return False
    chars = "".join(text.split())
    if _count_marks(chars, shape.marks) == len(chars):
        # Nothing but marks is a row, unless they happen to spell a name such as 'Bob'.
        return _lacks_blanks(text, shape) and chars.isalpha() and len(chars) != shape.width
    # The dots and ones of '1.10.2011' are no run of marks, unless they would fill a row.
    is_date = re.fullmatch(rf"\s*({_DATE})", text) and len(chars) != shape.width
    if not is_date and _holds_most_of_a_row(text, shape):
        return False
    if is_prose(text, shape.marks):
        return not _is_row_with_letters(text, shape)
    return not _is_row_with_other_signs(text, shape)


def _holds_most_of_a_row(text: str, shape: RowShape) -> bool:
    """Tell whether a long run of marks stands beside a label or a note: 'row 2: . 0 . . 1 .'."""
    mark = f"[{re.escape(shape.marks)}]"
    most = max(min(shape.width, _WIDEST_RUN) - _SPOILED_MARKS, _SHORTEST_RUN)
    if shape.is_spaced:
        in_text = _SHORTEST_RUN_IN_TEXT
        if shape.width != ANY_WIDTH:
            in_text = max(most, min(shape.width, _SHORTEST_RUN_IN_TEXT))
        at_the_start = rf"^\s*{mark}({_GAP}{mark}){{{most - 1}}}"
        anywhere = rf"(?<![\w.]){mark}({_GAP}{mark}){{{in_text - 1}}}"
        return bool(re.search(f"{at_the_start}|{anywhere}", text))

    # A whole row counts even if a label touches it: 'r2:.0..1.'. The 'www.' of an address does not.
    for run in re.findall(rf"{mark}{{{max(shape.width, _SHORTEST_RUN)},}}", text):
        if not run.strip(".").isalpha():
            return True
    between_blanks = rf"(?<!\S){mark}{{{most},}}(?!\S)"
    return bool(re.search(between_blanks, text))


def _is_row_with_letters(text: str, shape: RowShape) -> bool:
    """Tell whether a line with a word in it may be a row that a few letters spoiled: '.0ab.1'."""
    if _lacks_blanks(text, shape):
        return False
    words = text.split()
    chars = "".join(words)
    if shape.is_spaced:
        is_spaced_alike = len(words) >= shape.width - _SPOILED_MARKS
    else:
        is_spaced_alike = len(words) == 1
    # Marks that are letters prove nothing here, as any word may have them.
    sure_marks = sum(1 for char in chars if char in shape.marks and not char.isalpha())
    return is_spaced_alike and _nearly_fits(chars, shape) and 2 * sure_marks >= len(chars)


def _is_row_with_other_signs(text: str, shape: RowShape) -> bool:
    """Tell whether a line without a word may be a row, though not all of it is marks."""
    if re.search(_TWO_NUMBERS, text):
        return True  # '3 4 2' is data of some other format
    chars = "".join(text.split())
    mark_count = _count_marks(chars, shape.marks)
    only_signs_besides = not any(char.isalnum() for char in chars if char not in shape.marks)
    if only_signs_besides and mark_count >= max(shape.width - 1, 2):
        return True  # '.|0|.|.|1|.' only has other separators
    if _lacks_blanks(text, shape):
        return _nearly_fits(chars, shape) and 2 * mark_count >= len(chars)  # '.0?.1.'
    if mark_count == 0:
        # '? ? ? ? ? ?' may be a row in other marks, but '======' underlines a title.
        return shape.fits(text) and set(chars) != {"="}
    return 2 * mark_count > len(chars) or _nearly_fits(chars, shape)  # '. 0 ? ? ? ?'


def _count_marks(chars: str, marks: str) -> int:
    return sum(1 for char in chars if char in marks)


def _nearly_fits(chars: str, shape: RowShape) -> bool:
    """Tell whether the characters fill a row, give or take one."""
    return abs(len(chars) - shape.width) <= 1


def _lacks_blanks(text: str, shape: RowShape) -> bool:
    """Tell whether the line is one run of characters, although the board's rows are spaced."""
    words = text.split()
    return shape.is_spaced and len(words) == 1 and len(words[0]) > 1
