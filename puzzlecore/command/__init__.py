"""What every command shares: arguments, output, and the process."""
