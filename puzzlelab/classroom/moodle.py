"""feedback.zip, for Moodle's "Upload multiple feedback files in a zip".

Moodle (mod/assign/feedback/file/importziplib.php) splits a name at its first four underscores:
the student, a participant number, the two halves of a plugin's name, and the file's own name.
It passes over any other name in silence, and any file whose name begins with a dot or a tilde.
"""

import io
import re
import zipfile
from collections.abc import Mapping

_PREFIX = re.compile(r"(?P<student>.*)_(?P<rest>[0-9]+_assignsubmission_[a-z]+)", re.DOTALL)
_HIDDEN = (".", "~")
_PAGE = "feedback.html"


def name_in_zip(prefix: str) -> str | None:
    """Name a student's page. Return None if the prefix from the download has no number."""
    parts = _PREFIX.fullmatch(prefix)
    if not parts:
        return None
    # Moodle goes by the number alone, and an underscore before it would hide it.
    student = "".join(
        char if char.isprintable() and char not in "_/\\" else " " for char in parts["student"]
    )
    start = f"{student}_{parts['rest']}_"
    if start.startswith(_HIDDEN):
        return f"{start}/{_PAGE}"  # a folder may have such a name
    return start + _PAGE


def zipped(pages: Mapping[str, bytes]) -> bytes:
    """Return the zip file that holds these pages under these names."""
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name in sorted(pages):
            archive.writestr(name, pages[name])
    return stream.getvalue()
