"""Running ASP programs with the clingo package."""
