import secrets

from tests.support.waiting import eventually_async
from turnlog.infra.background import running
from turnlog.infra.redis import RedisStore
from turnlog.infra.relay import Commit, Relay


async def test_a_commit_reaches_the_other_process_byte_for_byte_and_not_its_sender(own_nodes):
    log_id, commit = secrets.token_hex(6), Commit("m_one", [(b'{"a": 1.0}', bytes(32))], ["seat:p_one"])
    async with RedisStore(own_nodes[0].url) as here, RedisStore(own_nodes[-1].url) as there:
        sender, other, echoed, heard = Relay(here, log_id), Relay(there, log_id), [], []
        jobs = {
            "send": sender.send,
            "echo": lambda: sender.listen(echoed.append),
            "hear": lambda: other.listen(heard.append),
        }
        async with running(jobs):
            await eventually_async(lambda: sender.listening and other.listening)
            await eventually_async(lambda: heard or sender.publish([commit]))
    assert (heard[0], echoed) == (commit, [])
