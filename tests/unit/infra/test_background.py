import asyncio
from contextlib import suppress

from turnlog.infra.background import running


async def test_an_inner_task_that_swallows_a_cancellation_does_not_outlive_the_outer_block():
    inner = asyncio.get_running_loop().create_future()

    async def stubborn():
        inner.set_result(asyncio.current_task())
        with suppress(asyncio.CancelledError):
            await asyncio.Event().wait()
        await asyncio.Event().wait()

    async def outer():
        async with running({"inner": stubborn}):
            await asyncio.Event().wait()

    async with running({"outer": outer}):
        await inner
    assert inner.result().done()
