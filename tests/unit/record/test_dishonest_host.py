"""The host has the key, so every hash and signature here is good. Only the rules can tell."""

import json
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from tests.support.host import KEY, OTHER_KEY, Host, eventful, rechained
from tests.support.tournament_day import Day
from turnlog.domain.chance import SimulatedChance, entropy_hash
from turnlog.domain.match import commands as cmd
from turnlog.domain.match.terms import SERVER, TimeControl
from turnlog.domain.record.format import Text, write_record
from turnlog.domain.record.verify import Evidence, verify
from turnlog.domain.tournament.commands import read_command
from turnlog.domain.tournament.decide import create
from turnlog.domain.tournament.evolve import fold

CLOCK = TimeControl(move_ms=5000, max_timeouts=2)


def fault_in(record, **known):
    verdict = verify(record, Evidence(keys=[KEY.public], **known)).verdict
    assert verdict.outcome == "unsound", verdict.summary
    return verdict.fault


class Sixes(SimulatedChance):
    def below(self, bound):
        return bound - 1


def test_a_loaded_roll_is_caught_once_the_seed_is_out_though_all_play_follows_from_it():
    host = Host().until_roll()
    version = host.move(chance=Sixes(Random()))
    verdict = verify(host.play(3).record()).verdict
    assert verdict.outcome == "sound"
    assert "seed" in [caveat.topic for caveat in verdict.unchecked]
    fault = fault_in(host.play().record())
    assert (fault.line, fault.version) == (host.line_of(version), version)
    assert "is given as 6 of 6, but the seed gives" in fault.why


def test_a_stacked_shuffle_is_caught():
    host = Host("bump-it-up", 2)
    del host.entries[2:]
    host.match = host.recall(2)
    version = host.send("p1", cmd.Join("p1", entropy_hash("entropy 1")), chance=SimulatedChance(Random(5)))
    assert fault_in(host.play().record()).version == version


def test_dice_that_differ_from_their_listed_draws_are_caught_before_any_reveal():
    host = Host().play(4)
    version = host.version_of("dice-rolled")

    def bump(events):
        dice = events[version - 1]["data"]["dice"]
        dice[0] = dice[0] % 6 + 1

    fault = fault_in(host.forged(bump))
    assert (fault.version, "`data.dice.0`" in fault.why) == (version, True)


def test_another_seed_than_the_one_committed_to_is_caught():
    host = Host()
    host.seeds[host.match.commitment] = b"x" * 32
    fault = fault_in(host.play().record())
    assert (fault.version, fault.why) == (
        host.match.version,
        "This is not the seed that the server committed to.",
    )


def test_an_ending_must_reveal_the_seed():
    host = Host().play()

    def withhold(events):
        events.pop()
        events[-1]["last"] = True

    assert fault_in(host.forged(withhold)).version == host.version_of("match-finished")
    fault = fault_in(host.forged(list.pop))
    assert "`seed-revealed` must come next" in fault.why


def test_a_reopened_match_cannot_go_on_under_a_seed_that_everyone_has_seen():
    host = Host().play()
    host.rule("rewind", to_version=host.match.start_version, commitment=host.match.commitment)
    assert fault_in(host.record()).version == host.match.version


def _first_move(host, **changes):
    version = host.match.start_version + 1
    return version, host.forged(lambda events: events[version - 1]["cause"].update(changes))


def test_a_move_out_of_turn_is_caught():
    host = Host("bump-it-up", 2)
    other = 1 - host.match.to_act[0]
    version, record = _first_move(host.play(), by=f"p{other}")
    fault = fault_in(record)
    assert (fault.version, "must act" in fault.why) == (version, True)


def test_an_illegal_move_is_caught_with_the_rules_own_reason():
    host = Host("bump-it-up", 2).play()
    action = {"type": "move", "row": 0, "col": 0, "direction": "east"}
    command = {"type": "act", "action": action, "expected_version": host.match.start_version}
    version, record = _first_move(host, command=command)
    fault = fault_in(record)
    assert (fault.version, fault.why.startswith("The rules refuse")) == (version, True)


def test_a_timeout_one_millisecond_early_is_caught():
    host = Host(clock=CLOCK)
    version = host.time_out()
    assert verify(host.record()).verdict.outcome == "sound"
    fault = fault_in(host.forged(lambda events: [e.update(at=e["at"] - 1) for e in events[version - 1 :]]))
    assert (fault.version, "No deadline has passed" in fault.why) == (version, True)


def test_a_move_after_its_deadline_is_caught():
    host = Host(clock=CLOCK)
    version = host.move(after=5000)
    fault = fault_in(host.forged(lambda events: [e.update(at=e["at"] + 1) for e in events[version - 1 :]]))
    assert (fault.version, "run out" in fault.why) == (version, True)


def test_time_cannot_go_back():
    host = Host()
    version = host.move(after=-1)
    assert (fault_in(host.record()).version, fault_in(host.record()).why) == (
        version,
        "Time goes back by 1 ms.",
    )


def test_a_changed_game_cannot_pass_as_rated():
    host = Host("bump-it-up", 2, options={"move_any_die": False})
    assert fault_in(host.forged(lambda events: events[0]["data"]["terms"].update(rated=True))).version == 1


def test_a_reason_cannot_be_reworded():
    host = Host()
    host.dispute()
    host.texts[0] = Text(host.texts[0].salt, "I cheated.")
    assert fault_in(host.record()).line == 2 + len(host.names)


def test_a_receipt_catches_a_history_that_is_legal_but_not_the_one_played():
    played, invented = Host(seed=1).play(4), Host(seed=2).play()
    receipt = played.receipt()
    assert verify(played.play().record(), Evidence(receipts=[receipt])).verdict.outcome == "sound"
    assert fault_in(invented.record(), receipts=[receipt]).version == receipt.version
    assert "ends at version" in fault_in(Host(seed=1).record(), receipts=[receipt]).why
    assert "m_other" in fault_in(played.record(), receipts=[replace(receipt, stream="m_other")]).why


def test_a_host_cannot_escape_a_receipt_by_naming_rules_that_nobody_has():
    host = Host().play(2)
    record = host.forged(lambda events: events[0]["data"]["terms"].update(rules_version=99))
    assert verify(record).verdict.outcome == "uncheckable"
    assert "rewritten" in fault_in(record, receipts=[host.receipt()]).why


def test_a_receipt_by_an_unknown_key_does_not_blame_the_host_outright():
    record, other = Host(seed=1).record(), Host(seed=2)
    assert "only if" in fault_in(record, receipts=[other.receipt(key=OTHER_KEY)]).why
    assert "only if" not in fault_in(record, receipts=[other.receipt()]).why


def test_a_commitment_or_entropy_that_is_no_hash_is_caught_before_any_reveal():
    host = Host()
    host.seeds["anything"] = b"x" * 32
    version = host.send(SERVER, cmd.Reseed("anything"))
    assert fault_in(host.record()).version == version
    host = Host()
    host.send(SERVER, cmd.Reseed(host.new_seed()))
    version = host.send("p0", cmd.AddEntropy("two\nlines"))
    assert fault_in(host.record()).version == version


@pytest.mark.parametrize(
    "terms",
    [
        {"clock": TimeControl(move_ms=-1, bank_ms=5000)},
        {"clock": TimeControl(move_ms=5000, max_timeouts=0)},
        {"absence_ms": -1},
    ],
)
def test_terms_that_no_server_could_mean_are_caught(terms):
    assert fault_in(Host(**terms).record()).version == 1


def test_entropy_that_the_host_left_out_is_missed():
    assert "left it out" in fault_in(Host(entropy=False).record(), entropy=["entropy 1"]).why


def _leaves(value, path=()):
    if isinstance(value, dict | list) and value:
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from _leaves(value[key], (*path, key))
    else:
        yield path


def _setting(index, path, make):
    def change(events):
        holder = events[index]
        for key in path[:-1]:
            holder = holder[key]
        holder[path[-1]] = make(holder[path[-1]])

    return change


def _nudged(value):
    if isinstance(value, bool):
        return not value
    return value + 1 if isinstance(value, int) else f"{value}x"


@pytest.mark.parametrize("game", ["bump-it-up", "shape-up"])
def test_a_change_to_any_events_data_is_caught_on_that_event(game):
    host, random = eventful(game), Random(3)
    for index, entry in list(enumerate(host.entries))[1:]:
        path = random.choice(list(_leaves(json.loads(entry.payload)["data"], ("data",))))
        assert fault_in(host.forged(_setting(index, path, _nudged))).version == index + 1, path


def test_an_event_slipped_into_or_out_of_a_command_is_caught():
    host = eventful("bump-it-up")
    for index, entry in enumerate(host.entries):
        if not entry.envelope.cause:
            assert fault_in(host.forged(lambda events, at=index: events.pop(at))).version == index + 1
            repeated = host.forged(lambda events, at=index: events.insert(at, events[at]))
            assert fault_in(repeated).version == index + 2


def test_no_value_in_a_signed_record_makes_the_verifier_raise_or_print_an_escape():
    host, random = eventful("bump-it-up", clock=CLOCK), Random(4)
    hostile = [None, -1, 2**70, 1.5, "", "\x1b[2J\u202e", [], {}, [[0, 0]], True]
    outcomes = set()
    for _ in range(300):
        index = random.choice([0, 2, random.randrange(len(host.entries))])
        path = random.choice(list(_leaves(json.loads(host.entries[index].payload))))
        value = random.choice(hostile)
        try:
            record = host.forged(_setting(index, path, lambda _, value=value: value))
        except (msgspec.ValidationError, KeyError):  # Too broken even to be written.
            continue
        verdict = verify(record).verdict
        outcomes.add(verdict.outcome)
        assert verdict.summary.isprintable()
    assert "unsound" in outcomes


def test_an_outage_cannot_be_credited_for_more_than_it_lasted():
    host = Host(clock=CLOCK)
    version = host.send(SERVER, cmd.CreditOutage(host.now, host.now + 60_000), after=60_000)
    assert "1 min in 1 outage" in str(verify(host.record()).verdict.unchecked)
    assert fault_in(host.forged(_setting(version - 1, ("data", "ms"), _nudged))).version == version


def test_a_seating_that_the_draw_did_not_give_is_caught():
    day = Day(0)
    cause = day.entries[0].envelope.cause
    day.entries = create("t_test", cause.by, read_command(cause.command), day.now)
    day.state = fold(None, day.entries)
    day.enter(8)
    day.play(2)
    assert verify(write_record(day.entries, {}, [], KEY, day.now)).verdict.outcome == "sound"
    index = max(n for n, entry in enumerate(day.entries) if entry.envelope.type == "round-drafted")

    def favour(events):
        one, other = (table["entrants"] for table in events[index]["data"]["tables"][:2])
        one[1], other[1] = other[1], one[1]

    assert fault_in(write_record(rechained(day.entries, favour), {}, [], KEY, day.now)).version == index + 1
