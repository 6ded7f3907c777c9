from puzzlecore.cli.console import puzzlelab_console

puzzlelab_console()
