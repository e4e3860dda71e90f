"""The match record, to and from the values that `json` reads and writes."""

import json
from typing import Any, NamedTuple, TypeVar

from games.engine.board import Color
from games.engine.errors import MalformedError
from games.engine.events import Event, Move, Resign, Roll, Stop
from games.engine.rules import COUNT_RANGES, OPTIONS, Rules, differences
from games.engine.state import Setup

FORMAT = "ludo-match/1"
# The format's first readers know only these, and refuse any other option.
ALWAYS_WRITTEN = OPTIONS[: OPTIONS.index("pawns_to_win") + 1]

_TYPE_NAMES = {dict: "an object", list: "a list", str: "text", int: "a whole number"}
_MISSING = object()
_T = TypeVar("_T")


class Record(NamedTuple):
    rules: Rules
    colors: tuple[Color, ...]
    events: tuple[Event, ...] = ()
    setup: Setup | None = None


def dump_record(record: Record) -> dict[str, Any]:
    data: dict[str, Any] = {
        "format": FORMAT,
        "rules": dump_rules(record.rules),
        "colors": list(record.colors),
    }
    if record.setup:
        pawns = {color: list(pawns) for color, pawns in record.setup.pawns.items()}
        data["setup"] = {"turn": record.setup.turn, "pawns": pawns}
        if record.setup.unlocked:
            data["setup"]["unlocked"] = list(record.setup.unlocked)
    data["events"] = [dump_event(event) for event in record.events]
    return data


def dump_rules(rules: Rules) -> dict[str, bool | int]:
    return {name: getattr(rules, name) for name in ALWAYS_WRITTEN} | differences(rules)


def dump_event(event: Event) -> dict[str, Any]:
    match event:
        case Roll(color, die):
            return {"type": "roll", "color": color, "die": die}
        case Move(color, pawn):
            return {"type": "move", "color": color, "pawn": pawn}
        case Resign(color):
            return {"type": "resign", "color": color}
        case Stop():
            return {"type": "stop"}


def load_record(data: object) -> Record:
    """Check a record's shape, raising MalformedError. Only `replay` knows if its play is legal."""
    if isinstance(data, list):
        raise MalformedError(
            "a record must be an object, not a list: put each record on a line of its own"
        )
    record = _typed(data, dict, "a record")
    if _word(record.get("format", _MISSING), "format") != FORMAT:
        raise MalformedError(f'unknown format {_shown(record["format"])}: expected "{FORMAT}"')
    rules = Rules() if record.get("rules") is None else _load_rules(_field(record, "rules", dict))
    colors = tuple(_color(color) for color in _field(record, "colors", list))
    setup = None if record.get("setup") is None else _load_setup(_field(record, "setup", dict))
    events = []
    for number, event in enumerate(_field(record, "events", list), 1):
        try:
            events.append(_load_event(_typed(event, dict, "an event")))
        except MalformedError as error:
            error.event = number
            raise
    return Record(rules, colors, tuple(events), setup)


def _load_rules(options: dict[str, Any]) -> Rules:
    for name in options:
        if name not in OPTIONS:
            raise MalformedError(f"unknown option {_shown(name)}: expected {', '.join(OPTIONS)}")
    counts = {name: _field(options, name, int) for name in COUNT_RANGES if name in options}
    given: dict[str, Any] = options | counts
    return Rules(**given)


def _load_setup(setup: dict[str, Any]) -> Setup:
    listed = _field(setup, "pawns", dict)
    pawns = {
        _color(color): tuple(
            _typed(progress, int, "a pawn's progress")
            for progress in _typed(progresses, list, "a color's pawns")
        )
        for color, progresses in listed.items()
    }
    if len(pawns) < len(listed):
        raise MalformedError("the setup lists a color twice")
    unlocked = [] if setup.get("unlocked") is None else _field(setup, "unlocked", list)
    return Setup(_color(_field(setup, "turn", str)), pawns, tuple(map(_color, unlocked)))


def _load_event(event: dict[str, Any]) -> Event:
    kind = _word(event.get("type", _MISSING), "type")
    if kind == "stop":
        return Stop()
    color = _color(_field(event, "color", str))
    match kind:
        case "roll":
            return Roll(color, _field(event, "die", int))
        case "move":
            return Move(color, _field(event, "pawn", int))
        case "resign":
            return Resign(color)
    raise MalformedError(f"unknown event type {_shown(kind)}: expected roll, move, resign, stop")


def _color(value: object) -> Color:
    try:
        return Color(_word(value, "a color"))
    except ValueError:
        raise MalformedError(
            f"unknown color {_shown(value)}: expected {', '.join(Color)}"
        ) from None


def _word(value: object, name: str) -> str:
    return _typed(value, str, name).strip().lower()


def _field(data: dict[str, Any], key: str, kind: type[_T]) -> _T:
    return _typed(data.get(key, _MISSING), kind, key)


def _typed(value: object, kind: type[_T], name: str) -> _T:
    if value is _MISSING:
        raise MalformedError(f"{name} is missing")
    # JSON has one kind of number, and some tools write every one with a point.
    if kind is int and isinstance(value, float) and value.is_integer():
        value = int(value)
    # To Python, True is an int.
    if not isinstance(value, kind) or isinstance(value, bool):
        raise MalformedError(f"{name} must be {_TYPE_NAMES[kind]}, not {_shown(value)}")
    return value


def _shown(value: object) -> str:
    """Spell a value as its file did, briefly."""
    if type(value) in (dict, list):
        return _TYPE_NAMES[type(value)]
    return json.dumps(value, default=repr)[:40]
