"""Ways to falsify an exported record, each with the words that should expose it."""


def rolls(record):
    return [event for event in record["events"] if event["type"] == "roll"]


def change_the_last_roll(record):
    rolls(record)[-1]["die"] = rolls(record)[-1]["die"] % 6 + 1


def change_a_seed(record):
    rolls(record)[0]["seed"] = "0" * 32


def drop_a_seed(record):
    del rolls(record)[0]["seed"]


def add_a_second_seed(record):
    rolls(record)[-1]["seed"] = "0" * 32


def change_the_secret(record):
    record["dice"]["secret"] = "0" * 64


# Offline, and in the browser.
FALSIFICATIONS = {
    change_the_last_roll: ("but the secret and the seeds give", "the players’ digits give"),
    change_a_seed: ("but the secret and the seeds give", "the players’ digits give"),
    drop_a_seed: ("but the secret and the seeds give", "the players’ digits give"),
    add_a_second_seed: ("a color can have one seed", "digits that it should not have"),
    change_the_secret: ("does not fit the commitment", "does not fit its fingerprint"),
}
