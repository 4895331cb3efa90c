import json
import re
from pathlib import Path

import msgspec
import pytest
from cryptography.exceptions import InvalidSignature

from tests.support import outside_checker
from tests.support.host import KEY, OTHER_KEY, Host, eventful
from turnlog.domain import chance
from turnlog.domain.chain import one_line
from turnlog.domain.games import registry
from turnlog.domain.games.bump_it_up.actions import Rotate
from turnlog.domain.games.bump_it_up.game import BumpItUp
from turnlog.domain.games.registry import find_game
from turnlog.domain.match import commands as cmd
from turnlog.domain.match.events import ENGINE_EVENTS
from turnlog.domain.match.evolve import replay
from turnlog.domain.match.terms import SERVER, Terms
from turnlog.domain.record.receipt import read_receipt
from turnlog.domain.record.transcript import match_transcript
from turnlog.domain.record.verify import Evidence, verify
from turnlog.domain.refusals import IllegalAction, Malformed
from turnlog.services.records.checker import report_on
from turnlog.services.records.time_limit import verify_within

FORMAT_PAGE = (Path(__file__).parents[3] / "docs" / "record-format.md").read_text("utf-8")


def caveats(verdict, topic):
    return " ".join(caveat.text for caveat in verdict.unchecked if caveat.topic == topic)


@pytest.mark.parametrize("game", ["bump-it-up", "shape-up"])
@pytest.mark.parametrize("seed", range(3))
def test_an_honest_record_is_sound_here_and_to_a_checker_that_knows_only_the_docs(game, seed):
    host = eventful(game, seed)
    verdict = verify(host.record()).verdict
    assert (verdict.outcome, verdict.version) == ("sound", host.match.version)
    assert outside_checker.check_record(host.record()) == host.match.counter > 0
    assert f"Each of 2 seeds matches its commitment, with {host.match.counter} draws" in str(verdict.checked)
    outside_checker.check_receipt(msgspec.to_builtins(host.receipt()))


def test_that_checker_can_fail():
    host = Host().play()
    version = host.version_of("dice-rolled")

    def reroll(events):
        draw = events[version - 1]["cause"]["draws"][0]
        draw[1] = (draw[1] + 1) % 6

    with pytest.raises(AssertionError, match="roll"):
        outside_checker.check_record(host.forged(reroll))
    with pytest.raises(AssertionError, match="chain"):
        outside_checker.check_record(host.record().replace(b"Ada", b"Eve"))
    with pytest.raises(InvalidSignature):
        outside_checker.check_record(host.record().replace(KEY.public.encode(), OTHER_KEY.public.encode()))


def test_the_documented_vectors_are_right():
    given = dict(re.findall(r"^(\w+) +([0-9a-f]{64})$", FORMAT_PAGE, re.MULTILINE))
    seed, key = bytes.fromhex(given["seed"]), bytes.fromhex(given["key"])
    assert chance.commitment_to(seed) == given["commitment"]
    assert chance.entropy_hash("ada's entropy") == given["entropy_hash"]
    assert chance.block(key, 0).hex() == given["block_0_0"]
    rows = re.findall(r"^\| (\d+) \| (\d+) \| (\d+) \|", FORMAT_PAGE, re.MULTILINE)
    assert len(rows) == 7
    for mix, derive in ((chance.chance_key, chance.derive), (outside_checker.dice_key, outside_checker.draw)):
        assert mix(seed, "m_example", [given["entropy_hash"], None]) == key
        assert [derive(key, int(c), int(bound)) for c, bound, _ in rows] == [int(row[2]) for row in rows]


def test_strings_are_spelled_as_the_format_page_says():
    text = "".join(map(chr, range(0x100))) + "\u2028\u2029\ufeff😀"
    spelled = json.dumps(text, ensure_ascii=False)
    for character in "\x85\u2028\u2029":
        spelled = spelled.replace(character, f"\\u{ord(character):04x}")
    assert one_line(text) == spelled.encode()


def test_the_format_page_names_every_command_event_and_field():
    words = set(re.findall(r"`([\w-]+)`", FORMAT_PAGE))
    commands = cmd.Command.__args__
    events = ENGINE_EVENTS.types
    needed = {*ENGINE_EVENTS.names, *cmd.RulingType.__args__, *(c.__struct_config__.tag for c in commands)}
    needed |= {field for shape in (*commands, *events, Terms) for field in shape.__struct_fields__}
    assert needed - words == set()


def test_every_voided_roll_is_listed_under_the_rewind_that_voided_it():
    host = Host().until_roll()
    start, fished = host.match.version, []
    for _ in range(3):
        version = host.move()
        fished.append([(version, *draw) for draw in host.entries[version - 1].envelope.cause.draws])
        host.rule("rewind", to_version=start)
    rewinds = verify(host.play().record()).verdict.rewinds
    assert [[(d.version, d.bound, d.outcome) for d in rewind.voided_draws] for rewind in rewinds] == fished
    assert all(fished)
    counters = [draw.counter for rewind in rewinds for draw in rewind.voided_draws]
    assert counters == sorted(set(counters))


def test_it_says_what_it_could_not_check():
    verdict = verify(Host(entropy=False).play(2).record()).verdict
    assert {"key", "seed", "senders", "time", "later"} <= {caveat.topic for caveat in verdict.unchecked}
    assert "Seats 0, 1 and 2 gave no entropy, and so the host alone" in caveats(verdict, "entropy")

    verdict = verify(eventful().record(), Evidence(keys=[KEY.public])).verdict
    assert not caveats(verdict, "key") + caveats(verdict, "seed")
    assert "Seats 0 and 2 added no fresh entropy" in caveats(verdict, "entropy")
    assert "A later ruling" in caveats(verdict, "later")


def test_a_result_by_ruling_and_a_claimed_restore_do_not_pass_in_silence():
    host = Host().play(2)
    verdict = verify(host.record()).verdict
    assert not caveats(verdict, "rulings") + caveats(verdict, "restores") + caveats(verdict, "texts")
    restored = host.send(SERVER, cmd.Reseed(host.new_seed())) + 1
    ruled = host.rule("set-result", places=(3, 2, 1))
    host.texts = []
    verdict = verify(host.record()).verdict
    assert f"Version {ruled} set the result" in caveats(verdict, "rulings")
    assert f"as version {restored} says" in caveats(verdict, "restores")
    assert "1 text, which the host has erased or left out" in caveats(verdict, "texts")


def test_a_seat_that_joined_after_a_new_seed_gave_fresh_entropy():
    host = Host("bump-it-up", 2)
    del host.entries[2:]
    host.match = host.recall(2)
    host.send(SERVER, cmd.Reseed(host.new_seed()))
    host.send("p1", cmd.Join("p1", chance.entropy_hash("late")))
    assert "Seat 0 added no fresh entropy" in caveats(verify(host.record()).verdict, "entropy")


@pytest.mark.parametrize("moves", [0, 6])
def test_entropy_that_comes_after_draws_of_a_new_seed_is_said_to_have_missed_them(moves):
    host = Host().play(2)
    host.send(SERVER, cmd.Reseed(host.new_seed()))
    before = host.match.counter
    missed = host.play(moves).match.counter - before
    for player in host.match.players:
        host.send(player, cmd.AddEntropy(chance.entropy_hash(f"fresh {player}")))
    said = caveats(verify(host.play(4).record()).verdict, "entropy")
    assert bool(missed) == bool(moves)
    assert said.count(f"no say in its first {missed} draw") == (host.match.terms.seats if moves else 0)


def test_it_says_for_which_versions_your_entropy_counted():
    checked = verify(eventful().record(), Evidence(entropy=["entropy 0", "entropy 1"])).verdict.checked
    assert checked[-2] == "Your entropy is seat 0's, and counts from version 2 on."
    assert checked[-1].startswith("Your entropy is seat 1's, and counts from version 3 until other entropy")


def test_a_receipt_survives_a_json_tool_but_no_edit():
    receipt = Host().receipt()
    pretty = msgspec.json.format(msgspec.json.encode(receipt, order="sorted")).decode()
    assert read_receipt(pretty.encode("utf-16")) == receipt
    for change in ({"version": 1}, {"stream": "m_x"}, {"hash": "0" * 64}, {"issued_at": 1}, {"format": 2}):
        with pytest.raises(Malformed):
            read_receipt(msgspec.json.encode(msgspec.structs.replace(receipt, **change)))


def test_erased_names_and_reasons_leave_a_record_sound_and_tellable():
    host = eventful()
    host.names, host.texts = {}, []
    verdict, record = verify(host.record())
    told = "\n".join(match_transcript(record, verdict.version, "end"))
    assert (verdict.outcome, verdict.hash) == ("sound", host.match.hash.hex())
    assert "Seat 0 calls the arbiter" in told
    assert "(The reason was erased.)" in told


@pytest.mark.parametrize(
    ("work", "cause"), [(lambda: sum(range(10**11)), "0.5 s"), (lambda: bytes(2 << 30), "memory")]
)
def test_work_past_a_cap_is_given_up_and_blames_nobody(monkeypatch, work, cause):
    record = Host("bump-it-up", 2).play(2).record()
    assert verify_within(60, record, Evidence()) == verify(record)
    monkeypatch.setattr(type(find_game("bump-it-up")), "decide", lambda *_: work())
    verdict = verify_within(0.5, record, Evidence()).verdict
    assert (verdict.outcome, verdict.fault) == ("uncheckable", None)
    assert cause in verdict.summary


class Corrected(BumpItUp):
    """As if turning a card had been a misreading of the rulebook."""

    rules_version = 2

    def decide(self, state, seat, action, chance):
        if isinstance(action, Rotate):
            raise IllegalAction("Cards stay as they were laid.")
        return super().decide(state, seat, action, chance)


def rotate(host):
    action = {"type": "rotate", "card_row": 0, "card_col": 0, "direction": "clockwise"}
    return host.send(f"p{host.match.to_act[0]}", cmd.Act(action, host.match.version))


def test_a_match_replays_goes_on_and_verifies_under_its_own_rules_after_they_are_corrected(monkeypatch):
    old = Host("bump-it-up", 2)
    version = rotate(old)
    before = old.match.play
    with monkeypatch.context() as patch:
        patch.setitem(registry._versions()["bump-it-up"], 2, Corrected())
        new = Host("bump-it-up", 2)
        with pytest.raises(IllegalAction, match="Cards stay"):
            rotate(new)
        old.match = replay(old.entries)
        assert old.match.play == before
        rotate(old)
        assert "version 1 of the rules" in str(verify(old.play().record()).verdict.checked)
        relabelled = old.forged(lambda events: events[0]["data"]["terms"].update(rules_version=2))
        assert verify(relabelled).verdict.fault.version == version
    assert verify(new.record()).verdict.outcome == "uncheckable"
    assert verify(new.record().replace(b"Ada", b"Eve")).verdict.outcome == "unsound"


@pytest.mark.parametrize("ms", [2**62, 10**400])
def test_a_sound_record_with_times_beyond_any_calendar_is_still_told_and_reported(ms):
    host = Host("bump-it-up", 2)
    host.rule("add-time", ms=ms)
    verdict, record = verify(host.record())
    assert "Ada is given" in "\n".join(match_transcript(record, verdict.version, "end"))
    assert msgspec.json.decode(report_on(host.record(), [], []))["verdict"]["outcome"] == "sound"
