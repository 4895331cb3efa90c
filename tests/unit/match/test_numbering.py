from tests.support.host import plain_match
from turnlog.domain.match import commands as cmd
from turnlog.domain.match import terms
from turnlog.domain.match.describe import describe
from turnlog.domain.match.evolve import read_event


def test_actions_timeouts_and_resignations_are_numbered_and_a_rewind_reuses_no_number():
    host = plain_match(seats=3, clock=terms.TimeControl(move_ms=1000))
    expected, ends = [None] * host.match.version, {}

    def did(number):
        first, last = len(expected) + 1, host.match.version
        expected.extend([number] * (last - first + 1))
        ends[number] = first, last

    host.move()
    did(1)
    host.time_out()
    did(2)
    host.send("p0", cmd.Dispute("d", ends[2][1], "0" * 64))
    did(None)
    assert host.match.disputes[0].move == 2
    host.rule("rewind", to_version=ends[1][1])
    did(None)
    host.move()
    did(3)
    host.send("p1", cmd.Resign())
    did(4)

    match, numbering = host.match, host.match.numbering
    assert [numbering.move_of(version) for version in range(1, match.version + 1)] == expected
    assert (numbering.count, numbering.standing_after(0, match.voided)) == (4, 3)
    outline = numbering.outline(match.version)
    assert [letter != "." for letter in outline] == [bool(each.envelope.cause) for each in host.entries]
    assert [at for at, letter in enumerate(outline, 1) if letter == "m"] == [ends[n][0] for n in (1, 2, 3, 4)]
    for move in range(1, 5):
        first = numbering.start_of(move)
        assert (first, numbering.command_end(first, match.version)) == ends[move]
    told = [describe(match.game, read_event(match.game, e), "ABC", numbering) for e in host.entries]
    assert "A calls the arbiter about move 2." in told
    assert "Play goes back to the end of move 1, and the moves since are voided." in told
