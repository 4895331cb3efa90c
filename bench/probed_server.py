"""`turnlog`, with a timer on its event loop that notes each time that the loop was held.

A hold is the CPU time of the whole process from one tick to the next, so it counts a thread that keeps the
GIL, and the garbage collector, but not the time for which other programs had the processor.
"""

import asyncio
import os
import time
from pathlib import Path
from typing import NamedTuple

import uvicorn

FILE_VARIABLE = "BENCH_HOLDS_FILE"
_TICK_SECONDS = 0.001
_NOTED_SECONDS = 0.002


class Hold(NamedTuple):
    ended: float
    """By `time.monotonic`, which all processes share."""
    ms: float


def read_holds(path: Path) -> list[Hold]:
    return [Hold(*map(float, line.split())) for line in path.read_text().splitlines()]


def _tick(file: int, before: float) -> None:
    if (held := time.process_time() - before) > _NOTED_SECONDS:
        os.write(file, b"%f %f\n" % (time.monotonic(), held * 1000))
    asyncio.get_running_loop().call_later(_TICK_SECONDS, _tick, file, time.process_time())


def main() -> None:
    from turnlog.services.cli.app import main as turnlog

    serve = uvicorn.Server.main_loop

    async def probed(server: uvicorn.Server) -> None:
        _tick(os.open(os.environ[FILE_VARIABLE], os.O_WRONLY | os.O_APPEND | os.O_CREAT), time.process_time())
        await serve(server)

    uvicorn.Server.main_loop = probed  # type: ignore[method-assign, assignment]
    turnlog()


if __name__ == "__main__":
    main()
