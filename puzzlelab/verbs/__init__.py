"""One module for each verb. Its `run` takes the parsed arguments and gives the exit status."""
