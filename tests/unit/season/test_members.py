"""Who is who in a season, over random evenings and random decisions of its organizer."""

import random
from contextlib import suppress

import pytest

from turnlog.domain.record.season_check import verify_season
from turnlog.domain.refusals import Conflict
from turnlog.domain.season import events as ev
from turnlog.domain.season.decide import create, decide
from turnlog.domain.season.members import SeasonEntry, could_be_one, likeness, match_members
from turnlog.domain.season.state import fold
from turnlog.services.commands.members import settled

NAMES = ["Ada", "ADA", "Bo", "Cy", "Dee", "Eve", None]


def groups(membership):
    return {frozenset(e.entrant for e in member.entries.values()) for member in membership.members.values()}


@pytest.mark.parametrize("seed", range(60))
def test_each_entry_is_one_members_and_settled_members_outlast_their_names(seed):
    chance, entries = random.Random(seed), []
    log = create("s_1", "p_0", ev.Settings("name"), 0)
    state = fold(None, log)

    def send(events):
        nonlocal state
        log.extend(added := decide(state, "p_0", events, 0))
        state = fold(state, added)

    for evening in range(6):
        players = chance.sample(["p_1", "p_2", "p_3", None, None, None, None], 4)
        for seat, (name, player) in enumerate(zip(chance.sample(NAMES, 4), players, strict=True)):
            entries.append(SeasonEntry(f"t_{evening}", f"e_{evening}{seat}x", name, player))
        one, other = chance.sample([*match_members(state, {}, entries).members.values()], 2)
        if could_be_one(one, other):
            with suppress(Conflict):
                send([*settled(state, one), *settled(state, other), ev.MemberMerged(one.id, other.id)])
            merged = match_members(state, {}, entries).find(state, one.id)
            assert {*one.entries.values(), *other.entries.values()} <= {*merged.entries.values()}

    before = match_members(state, {}, entries)
    assert sorted(e for group in groups(before) for e in group) == [each.entrant for each in entries]
    for member in before.members.values():
        send(settled(state, member))
    assert groups(match_members(state, {}, [each._replace(name=None) for each in entries])) == groups(before)
    assert verify_season(log) == state


def test_likely_misspellings_are_told_from_other_people():
    alike = [
        ("jon smith", "john smith"),
        ("ada l.", "ada lovelace"),
        ("lovelace ada", "ada lovelace"),
        ("ada", "ada l"),
    ]
    unlike = [("ada byron", "ada lovelace"), ("bo", "bob"), ("cy young", "dee young")]
    assert [likeness(*pair) >= 0.85 for pair in alike + unlike] == [True] * 4 + [False] * 3
