from puzzlelab.cli import main

main()
