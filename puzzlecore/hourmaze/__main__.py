"""Where the installed `hourmaze` command begins."""

from typing import NoReturn

from puzzlecore.command import signals


def main() -> NoReturn:
    """Run the command as the whole process."""
    signals.take_over()
    from puzzlecore.hourmaze import command  # only now, so that Ctrl-C in its imports is quiet

    signals.run(command.main)


if __name__ == "__main__":
    main()
