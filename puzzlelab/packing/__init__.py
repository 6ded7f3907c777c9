"""Building the zip file that an assignment is handed in as."""
