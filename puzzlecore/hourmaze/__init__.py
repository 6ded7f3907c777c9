"""The full `hourmaze` command, built on hourmaze.py: untidy files, large mazes, and --asp."""
