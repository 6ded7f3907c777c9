"""A module for each verb, with its flags. This is the only code of the lab that prints."""
