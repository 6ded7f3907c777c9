"""Symmetries."""

KINDS: tuple[str, ...] = ()
