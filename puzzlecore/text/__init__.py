"""From bytes to located lines, and from untidy files to tidy ones."""
