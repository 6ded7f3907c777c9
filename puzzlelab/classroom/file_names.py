"""Names that Windows cannot give to a file."""

import re

_FORBIDDEN = re.compile(r'[\0-\x1f<>:"/\\|?*]|[. ]\Z')
_DEVICE = re.compile(r"(?i)(con|conin\$|conout\$|prn|aux|nul|(com|lpt)[0-9¹²³]) *(\.|\Z)")


def for_windows(name: str) -> str:
    """Return the name, with _ for each forbidden character and before a device's name."""
    allowed = _FORBIDDEN.sub("_", name)
    return f"_{allowed}" if _DEVICE.match(allowed) else allowed
