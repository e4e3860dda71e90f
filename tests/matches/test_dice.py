import pytest

from games.matches.dice import Dice

DICE = Dice(bytes(range(32)).hex())
FIRST, SECOND = "a" * 32, "0123456789abcdef" * 2


@pytest.mark.parametrize(
    ("seeds_at", "rolls"),
    [
        (lambda n: [], "4236563264"),
        (lambda n: [FIRST, SECOND], "1421145125"),
        (lambda n: [FIRST] if n < 3 else [FIRST, SECOND], "4561145125"),
    ],
)
def test_rolls_match_the_published_vectors(seeds_at, rolls):
    assert "".join(str(DICE.roll(n, seeds_at(n))) for n in range(10)) == rolls


def test_the_commitment_matches_the_published_vector():
    assert (DICE.commitment[:8], DICE.commitment[-8:]) == ("630dcd29", "1bd710dd")


def test_each_secret_is_new_and_stays_out_of_tracebacks():
    dice = Dice.draw()
    assert len(bytes.fromhex(dice.secret)) == 32
    assert dice.secret != Dice.draw().secret
    assert dice.secret not in repr(dice)
