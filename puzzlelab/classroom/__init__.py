"""Testing other people's programs."""
