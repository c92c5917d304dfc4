"""Starts the `lampline` command, which `python -m lampline` stands for too."""

import gc

FIRST_COLLECTION = 50_000
"""New objects before the garbage collector runs. A short command then never needs it."""


def start() -> None:
    gc.set_threshold(FIRST_COLLECTION)  # Loading the command makes most of the objects, so this comes first.
    from lampline.cli.main import main

    main()


if __name__ == "__main__":
    start()
