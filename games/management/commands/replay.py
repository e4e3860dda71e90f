import json
import sys
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from games.engine import LudoError, State, load_record, places, recordfile, replay


class Command(BaseCommand):
    help = "Print the last position of each match record in a file, as one line of JSON."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="one record, or one per line; - for standard input")

    def handle(self, *, file: str, **options: Any) -> None:
        try:
            source = open(sys.stdin.fileno() if file == "-" else file, "rb")  # noqa: SIM115
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
        failed = False
        with source:
            for text in recordfile.split(source):
                try:
                    line = _position(replay(load_record(recordfile.parse(text))))
                except LudoError as error:
                    line = {"error": str(error), "event": error.event}
                    failed = True
                self.stdout.write(json.dumps(line))
        if failed:
            sys.exit(1)


def _position(state: State) -> dict[str, Any]:
    return {
        "pawns": dict(zip(state.colors, state.pawns, strict=True)),
        "turn": state.turn,
        "die": state.die,
        "movable": state.movable,
        "places": places(state),
    }
