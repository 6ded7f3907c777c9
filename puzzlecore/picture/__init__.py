"""The course's drawing language: `language` reads it, `svg` and `raster` paint it."""
