"""Telling a title or a remark from a board.

To skip a row would change the puzzle. So a line is a remark only if it cannot be a row, not even
one with a typo; every other line goes to the board's reader, which takes it or refuses it.
"""

import re

_FENCE = r"\s*(```|~~~)"
_COMMENT = r"\s*(%|#|//|;)"
_LETTERS = r"[^\W\d_]{2,}"
_NUMBERS = r"\d[\s,;]+\d"
_DATE = r"\b(\d\d?[-/. ]){2}(19|20)\d\d\b|\b(19|20)\d\d([-/.]\d\d?){2}"
_EQUATION = r"\w ?= ?\w"
_MAZE_ROW = r"\s*[1-9A-Ca-cxX.]([ |][1-9A-Ca-cxX.]){3,}"


def has_word(text: str, marks: str) -> bool:
    """Whether there are letters in a run, other than marks and the x that often stands for one."""
    return any(
        set(run) - set(marks + "xX") and len(set(run)) > 1 for run in re.findall(_LETTERS, text)
    )


def is_prose(text: str, marks: str) -> bool:
    return has_word(text, marks) or bool(re.search(f"{_DATE}|{_EQUATION}", text))


def _holds_most_of_a_row(text: str, marks: str, width: int, spaced: bool) -> bool:
    """With a label or a note beside it. A `width` of 0 stands for any."""
    mark, most = f"[{re.escape(marks)}]", max(min(width, 20) - 2, 3)
    if spaced:
        gap, anywhere = r"[\s,;]+", max(most, min(width or 4, 4))
        leading = rf"^\s*{mark}({gap}{mark}){{{most - 1}}}"
        return bool(re.search(rf"{leading}|(?<![\w.]){mark}({gap}{mark}){{{anywhere - 1}}}", text))
    whole = re.findall(rf"{mark}{{{max(width, 3)},}}", text)
    is_glued = any(not run.strip(".").isalpha() for run in whole)  # unlike the www. of an address
    return is_glued or bool(re.search(rf"(?<!\S){mark}{{{most},}}(?!\S)", text))


def is_comment(text: str, marks: str, width: int) -> bool:
    """Whether the line is a comment, and not a row that begins with a typo such as '#'."""
    if re.match(_FENCE, text) or not re.match(_COMMENT, text):
        return bool(re.match(_FENCE, text))
    chars, words = "".join(text.split()), text.split()
    known = sum(char in marks for char in chars)
    fits = len(chars) == width and (known > 0 or len(words) in (1, width))
    mostly_marks = len(words) == 1 and known > max(len(chars) / 2, 2)
    return has_word(text, marks) or not (fits or mostly_marks)


def is_remark(text: str, marks: str, width: int, spaced: bool) -> bool:
    """Whether the line is no row of `width` marks, which have blanks between them if `spaced`."""
    if is_comment(text, marks, width):
        return True
    if text.lstrip().startswith("pzprv3") or re.fullmatch(_MAZE_ROW, text):
        return False  # part of a board of another kind
    chars, words = "".join(text.split()), text.split()
    known = sum(char in marks for char in chars)
    nearly_fits = abs(len(chars) - width) <= 1
    set_out_unlike = spaced and len(words) == 1 and len(chars) > 1
    if known == len(chars):
        return set_out_unlike and chars.isalpha() and len(chars) != width  # a word such as 'Bob'
    is_date = re.fullmatch(rf"\s*({_DATE})", text) and len(chars) != width
    if not is_date and _holds_most_of_a_row(text, marks, width, spaced):
        return False
    if is_prose(text, marks):
        not_letters = sum(char in marks and not char.isalpha() for char in chars)
        set_out_alike = len(words) >= width - 2 if spaced else len(words) == 1
        return set_out_unlike or not (
            set_out_alike and nearly_fits and 2 * not_letters >= len(chars)
        )
    if re.search(_NUMBERS, text):
        return False  # data of some other format
    if known >= max(width - 1, 2) and not any(c.isalnum() for c in chars if c not in marks):
        return False  # a row with other separators
    if set_out_unlike:
        return not (nearly_fits and 2 * known >= len(chars))
    if not known:
        set_out_alike = len(words) == (width if spaced else 1)
        return not (len(chars) == width and set_out_alike) or set(chars) == {"="}
    return 2 * known <= len(chars) and not nearly_fits
