"""Where the installed `puzzlelab` command begins."""

from typing import NoReturn

from puzzlecore.command import signals


def main() -> NoReturn:
    """Run the command as the whole process."""
    signals.take_over()
    from puzzlelab import cli  # only now, so that Ctrl-C in its imports is quiet

    signals.run(cli.main)


if __name__ == "__main__":
    main()
