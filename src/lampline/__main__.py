"""Lets `python -m lampline` stand for the `lampline` command."""

from lampline.cli.main import main

if __name__ == "__main__":
    main()
