"""Starting other processes, limiting them, and ending them with nothing left behind."""
