"""Ways in which a host can change the envelopes of a signed match, for `Host.forged`."""

from copy import deepcopy

from tests.support.seat_keys import SeatKeys


def commands_of(envelopes, by):
    """The envelopes of each game action that this player sent."""
    starts = [at for at, each in enumerate(envelopes) if "cause" in each]
    runs = [envelopes[start:end] for start, end in zip(starts, [*starts[1:], None], strict=True)]
    return [run for run in runs if (run[0]["cause"]["by"], run[0]["cause"]["command"]["type"]) == (by, "act")]


def unsigned(envelopes):
    del commands_of(envelopes, "p1")[-1][0]["cause"]["command"]["signature"]


def signed_by_the_host(envelopes):
    command = commands_of(envelopes, "p1")[-1][0]["cause"]["command"]
    command["signature"] = SeatKeys("host").sign("m_test", "00" * 32, command.get("link"), command["action"])


def replayed(envelopes):
    first, *_, last = commands_of(envelopes, "p1")
    last[0]["cause"]["command"] = deepcopy(first[0]["cause"]["command"])


def dropped(envelopes):
    for envelope in commands_of(envelopes, "p1")[0]:
        envelopes.remove(envelope)


def reordered(envelopes):
    first, second = (commands_of(envelopes, by)[0][0]["cause"] for by in ("p0", "p1"))
    first["command"], second["command"] = second["command"], first["command"]


def retimed(envelopes):
    """Legal by the rules, but the next signature covers the history as it was."""
    for envelope in commands_of(envelopes, "p1")[0]:
        envelope["at"] += 1


def key_swapped(envelopes):
    joined = next(each for each in envelopes if each["type"] == "seat-taken")
    joined["data"]["key"] = joined["cause"]["command"]["key"] = SeatKeys("host").key


def link_chosen(envelopes):
    commands_of(envelopes, "p1")[0][0]["cause"]["command"]["link"] = "ab" * 32


CHANGES = (unsigned, signed_by_the_host, replayed, dropped, reordered, retimed, key_swapped, link_chosen)
