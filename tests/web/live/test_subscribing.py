import asyncio

import pytest

from runtime import outages


async def read_twice_at_once():
    stream = asyncio.StreamReader()
    await asyncio.gather(stream.readline(), stream.readline())


def test_two_readers_of_one_connection_are_an_outage():
    with pytest.raises(outages.ERRORS), outages.subscribing():
        asyncio.run(read_twice_at_once())
