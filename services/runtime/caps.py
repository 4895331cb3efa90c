"""Reads users' files under caps on memory and processor time. A small file can ask for much of both."""

import faulthandler
import os
import pickle
import signal
import traceback
import warnings
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, NoReturn, TypeVar, TypeVarTuple

from turnlog.domain.games.registry import find_game
from turnlog.domain.refusals import Refusal, TooLarge

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

_OUT_OF_MEMORY = 3


class Caps(NamedTuple):
    seconds: float
    """Of processor time, so that a busy machine changes no answer."""
    mebibytes: int
    """On top of what the process holds already."""


BOARD = Caps(2, 64)
SIGN_UP_LIST = Caps(10, 256)
UPLOADED_RECORD = Caps(15, 512)


class OverCap(TooLarge):
    """Reading a file was given up. That says nothing of whether the file is right."""


class OutOfTime(OverCap):
    pass


def capped(caps: Caps, read: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
    """What `read` returns or refuses, which must pickle. It blocks, so a server calls it in its pool.

    It runs in a fork, because native code heeds no signal handler and aborts when memory is refused.
    """
    if not hasattr(os, "fork"):  # Windows
        return read(*arguments)
    from_child, to_parent = os.pipe()
    # Python warns of a fork beside other threads. The child takes none of their locks.
    with open(from_child, "rb") as pipe, warnings.catch_warnings(action="ignore"):
        try:
            if not (child := os.fork()):
                pipe.close()
                _answer(to_parent, caps, lambda: read(*arguments))
        finally:
            os.close(to_parent)
        try:
            answer = pipe.read()
        except BaseException:
            os.kill(child, signal.SIGKILL)
            raise
        finally:
            status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    if status == -signal.SIGPROF:
        raise OutOfTime(f"Reading this file takes longer than the limit of {caps.seconds:g} s.")
    if status in (_OUT_OF_MEMORY, -signal.SIGABRT, -signal.SIGSEGV, -signal.SIGKILL):
        raise OverCap(f"Reading this file takes more memory than the limit of {caps.mebibytes:,} MiB.")
    if status:
        raise RuntimeError(f"The process that read a file ended with status {status}.")
    outcome: T | Exception = pickle.loads(answer)
    if isinstance(outcome, Exception):
        raise outcome
    return outcome


def read_option_file(game_id: str, name: str, data: bytes) -> object:
    """By the game's id, so that another process can be asked. Loading the game does not count to the caps."""
    return capped(BOARD, find_game(game_id).read_option_file, name, data)


def _answer(pipe: int, caps: Caps, read: Callable[[], object]) -> NoReturn:
    status = 1
    try:
        _limit(caps)
        try:
            outcome = read()
        except Refusal as refusal:
            outcome = refusal
        except MemoryError:
            raise
        except Exception:
            outcome = RuntimeError(f"Reading a file failed.\n{traceback.format_exc()}")
        with open(pipe, "wb") as parent:
            pickle.dump(outcome, parent)
        status = 0
    except MemoryError:
        status = _OUT_OF_MEMORY
    finally:
        os._exit(status)


def _limit(caps: Caps) -> None:
    import resource  # Windows has none.

    # Native code's last words may quote the file, and would break a log of JSON lines.
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    faulthandler.disable()
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    signal.signal(signal.SIGPROF, signal.SIG_DFL)
    signal.setitimer(signal.ITIMER_PROF, caps.seconds)
    # Only Linux has this file, and enforces the limit. A lower limit that is in force already stays.
    with suppress(OSError, ValueError):
        held = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
        allowed = held + (caps.mebibytes << 20)
        resource.setrlimit(resource.RLIMIT_AS, (allowed, allowed))
