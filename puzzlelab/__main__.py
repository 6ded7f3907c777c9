from puzzlecore.cli.process import puzzlelab_console

puzzlelab_console()
