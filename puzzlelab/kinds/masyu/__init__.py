"""Masyu in the lab."""
