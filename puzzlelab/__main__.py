from puzzlecore.command.console import puzzlelab_console

puzzlelab_console()
