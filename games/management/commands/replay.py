import json
import os
import sys
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from games.engine import LudoError, load_record, places, recordfile, replay
from games.matches import proof


class Command(BaseCommand):
    help = "Print the last position of each match record in a file, as one line of JSON."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="one record, or one per line; - for standard input")
        parser.add_argument(
            "--check-dice",
            action="store_true",
            help="also recompute every roll from the record's dice secret and seeds",
        )

    def handle(self, *, file: str, check_dice: bool, **options: Any) -> None:
        try:
            source = open(sys.stdin.fileno() if file == "-" else file, "rb")  # noqa: SIM115
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
        failed = False
        try:
            with source:
                for text in recordfile.split(source):
                    line = _outcome(text, check_dice)
                    failed |= "error" in line
                    self.stdout.write(json.dumps(line))
            self.stdout.flush()
        except BrokenPipeError:
            # The reader has seen enough, as `head` does. Python flushes once more on exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if failed:
            sys.exit(1)


def _outcome(text: str, check_dice: bool) -> dict[str, Any]:
    try:
        data = recordfile.parse(text)
        record = load_record(data)
        # The dice first: a changed roll would otherwise show as some later, illegal move.
        checked = {"dice": proof.check(record, data)} if check_dice else {}
        state = replay(record)
        if check_dice:
            proof.check_ending(state, data)
    except LudoError as error:
        return {"error": str(error), "event": error.event}
    return {
        "pawns": dict(zip(state.colors, state.pawns, strict=True)),
        "turn": state.turn,
        "die": state.die,
        "movable": state.movable,
        "places": places(state),
        **checked,
    }
