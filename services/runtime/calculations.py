"""Running a tournament's calculations off the event loop, and once for each version."""

import asyncio
import pickle
import zlib
from collections.abc import Awaitable, Callable, Hashable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar, TypeVarTuple

from cachetools import LRUCache

from turnlog.domain.refusals import Refusal
from turnlog.domain.tournament.state import Tournament
from turnlog.infra import metrics
from turnlog.infra.scheduling import FOR_VIEWER, give_way, in_thread
from turnlog.services.runtime import pickling
from turnlog.services.runtime.names import Names
from turnlog.services.runtime.process_pool import ProcessPool

CACHED_ROWS = 250_000
"""An answer counts for its tournament's entrants."""
LARGE_FIELD = 100
"""Above this, seating and ranking go to another process. A thread would share the event loop's GIL."""
_KEPT_BY_WORKER = 8
_UNPICKLED_ON_THE_LOOP = 32 * 1024

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


class _Answer(NamedTuple):
    task: asyncio.Future[Any]
    for_viewer: bool
    rows: int


class _Asking(NamedTuple):
    entrants: set[str]
    answers: asyncio.Task[dict[str, Any]]


class Calculator:
    def __init__(self) -> None:
        self._workers = {False: _Worker(), True: _Worker()}
        """One for commands and staff, and one for viewers."""
        self._answers: LRUCache[Hashable, _Answer] = LRUCache(CACHED_ROWS, lambda answer: answer.rows)
        self._asking: dict[Hashable, _Asking] = {}

    async def run(self, state: Tournament, work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        if len(state.entrants) <= LARGE_FIELD:
            return await in_thread(work, *arguments)
        return await self.in_process(work, *arguments)

    async def in_process(self, work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        answer: T = await self._workers[FOR_VIEWER.get()].run(work, arguments)
        return answer

    async def cached(
        self, work: Callable[[Tournament, *Arguments], T], state: Tournament, *more: *Arguments
    ) -> T:
        """Like `run`, but done once for a version, however many phones in the hall ask at once."""
        key = tuple(_key(each) or each for each in more)
        return await self._once(state, work, key, lambda: self.run(state, work, state, *more))

    async def view(
        self, state: Tournament, key: Hashable, work: Callable[[*Arguments], T], *arguments: *Arguments
    ) -> T:
        """Like `cached`, for work that is less than pickling its answer would be, so is done in a thread.

        `key` holds whatever the answer depends on besides the version. Callers share the answer: change none.
        """
        return await self._once(state, work, key, lambda: in_thread(work, *arguments))

    async def ask(
        self,
        count: Callable[[Tournament], Callable[[str, *Arguments], T]],
        state: Tournament,
        entrant: str,
        *more: *Arguments,
    ) -> T:
        """For a question about one entrant, from a large count that stays where it was made.

        Those who ask at once are answered in one trip.
        """
        key = count, state.hash, FOR_VIEWER.get(), *(_key(each) or id(each) for each in more)

        async def gather_then_ask() -> dict[str, Any]:
            await give_way()
            return await self.run(state, _ask, count, state, self._asking.pop(key).entrants, *more)

        if key not in self._asking:
            self._asking[key] = _Asking(set(), asyncio.create_task(gather_then_ask()))
        self._asking[key].entrants.add(entrant)
        answer: T | Refusal = (await asyncio.shield(self._asking[key].answers))[entrant]
        await give_way()
        if isinstance(answer, Refusal):
            raise answer
        return answer

    async def wait_for_backlog(self, state: Tournament | None) -> None:
        """Viewers wait here before they take a version, or each would queue a count of a different one."""
        if FOR_VIEWER.get() and state and len(state.entrants) > LARGE_FIELD:
            async with self._workers[True].turn:
                pass

    def close(self) -> None:
        for worker in self._workers.values():
            worker.pool.close()

    async def _once(
        self, state: Tournament, work: Callable[..., T], key: Hashable, start: Callable[[], Awaitable[T]]
    ) -> T:
        return await self.once((work, state.hash, key), len(state.entrants), start)

    async def once(
        self,
        key: tuple[Callable[..., object], *tuple[Hashable, ...]],
        rows: int,
        start: Callable[[], Awaitable[T]],
    ) -> T:
        """`key` is the work, then all that its answer depends on."""
        known, for_viewer = self._answers.get(key), FOR_VIEWER.get()
        if known is None or not _will_serve(known, for_viewer):
            metrics.CALCULATIONS.labels(key[0].__name__).inc()
            known = self._answers[key] = _Answer(asyncio.ensure_future(start()), for_viewer, 100 + rows)
        if not known.task.done():
            await asyncio.shield(known.task)
            await give_way()
        answer: T = known.task.result()
        return answer


def _will_serve(answer: _Answer, for_viewer: bool) -> bool:
    """Staff do not wait for what is in the viewers' queue."""
    if answer.task.done():
        return not answer.task.cancelled() and answer.task.exception() is None
    return for_viewer or not answer.for_viewer


def _key(value: object) -> Hashable | None:
    """For the large arguments, which a worker keeps."""
    if isinstance(value, Tournament):
        return value.hash
    return value.edition if isinstance(value, Names) else None


def _compressed(value: object) -> bytes:
    """The pool copies what it sends with the GIL held, and a field of 10,000 pickles to over 10 MB."""
    return zlib.compress(pickling.dumps(value), 1)


class _Kept(NamedTuple):
    """Stands for an argument that the worker has been sent before, or is sent beside it."""

    key: Hashable


class _Worker:
    """One process, which is sent each version of a tournament once."""

    def __init__(self) -> None:
        self.pool, self.turn = ProcessPool(1), asyncio.Lock()

    async def run(self, work: Callable[..., Any], arguments: Sequence[object]) -> Any:
        large = {key: each for each in arguments if (key := _key(each))}
        short = [_Kept(key) if (key := _key(each)) else each for each in arguments]
        sent: dict[Hashable, bytes] = {}
        async with self.turn:
            while isinstance(answer := await self.pool.run(_in_worker, work, short, sent), list):
                sent = sent | {key: await in_thread(_compressed, large[key]) for key in answer}
        if len(answer) < _UNPICKLED_ON_THE_LOOP:
            return pickle.loads(answer)
        return await in_thread(pickling.loads, answer)


_kept: LRUCache[Hashable, object] = LRUCache(_KEPT_BY_WORKER)


def _in_worker(
    work: Callable[..., object], arguments: Sequence[object], sent: dict[Hashable, bytes]
) -> bytes | list[Hashable]:
    """The pickled answer, or else the keys of the arguments that this process lacks."""
    _kept.update({key: pickle.loads(zlib.decompress(data)) for key, data in sent.items()})
    if lacking := [each.key for each in arguments if isinstance(each, _Kept) and each.key not in _kept]:
        return lacking
    return pickle.dumps(work(*(_kept[each.key] if isinstance(each, _Kept) else each for each in arguments)))


@lru_cache(_KEPT_BY_WORKER)
def _counted(count: object, version: bytes) -> list[Callable[..., Any]]:
    """A place for one count. A tournament cannot be a key itself."""
    return []


def _ask(
    count: Callable[[Tournament], Callable[..., Any]], state: Tournament, entrants: set[str], *more: object
) -> dict[str, Any]:
    if not (made := _counted(count, state.hash)):
        made.append(count(state))
    answers = {}
    for entrant in entrants:
        try:
            answers[entrant] = made[0](entrant, *more)
        except Refusal as refusal:
            answers[entrant] = refusal
    return answers
