from websockets.sync.client import ClientConnection

from tests.visitors import Socket, play_one


def test_a_board_costs_little_after_the_first_and_reads_the_same_without_compression(site):
    code, sockets = site.started_match(seats=4)
    received = []

    class Metered(ClientConnection):
        def __init__(self, socket, protocol, **options):
            feed = protocol.receive_data
            protocol.receive_data = lambda data: (received.append(len(data)), feed(data))
            super().__init__(socket, protocol, **options)

    visitor = site.player()
    small, plain = (
        Socket(visitor, visitor.connect(f"matches/{code}", origin=site.url, **options))
        for options in ({"create_connection": Metered}, {"compression": None})
    )
    received.clear()
    for _ in range(30):
        play_one(sockets)
    seq = sockets[0].board.seq
    assert small.board_at(seq).pawns == plain.board_at(seq).pawns == sockets[0].board.pawns
    assert 0 < sum(received) / seq < 1000 < len(plain.board.html)
