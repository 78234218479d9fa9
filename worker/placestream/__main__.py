"""Runs the command line as `python -m placestream`."""

from placestream.cli.main import main

main()
