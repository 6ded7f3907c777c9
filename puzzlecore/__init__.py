"""What the two assignments need and a reader may skip.

Private: every module of this package may change between releases.
"""

__version__ = "3.0.0"
__all__ = ["__version__"]
