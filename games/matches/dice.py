"""Dice that anyone can check once the match is over. docs/dice.md gives the scheme."""

import hashlib
import hmac
import secrets
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Self

PLAYER_SEED_PATTERN = r"\A[0-9a-f]{32}\Z"


@dataclass(frozen=True)
class Dice:
    secret: str = field(repr=False)  # 32 bytes as hex, kept out of tracebacks

    @classmethod
    def draw(cls) -> Self:
        return cls(secrets.token_hex(32))

    @property
    def commitment(self) -> str:
        return hashlib.sha256(bytes.fromhex(self.secret)).hexdigest()

    def roll(self, number: int, player_seeds: Iterable[str]) -> int:
        message = ":".join([str(number), *player_seeds]).encode("ascii")
        digest = hmac.digest(bytes.fromhex(self.secret), message, "sha256")
        return int.from_bytes(digest, "big") % 6 + 1
