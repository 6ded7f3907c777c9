"""The verbs, with their flags. This is the only code of the lab that prints."""
