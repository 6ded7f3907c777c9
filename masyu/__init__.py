"""The Masyu assignment. The `main` of encode, decode and display is public; the rest is private."""

__all__ = ["decode", "display", "encode"]
