from fractions import Fraction
from random import Random

import msgspec
import pytest

from tests.support.seating import field, played
from turnlog.domain.refusals import Malformed, NotFound
from turnlog.domain.tournament.seating import PlayedRound, PlayedTable, Seating, table_sizes
from turnlog.domain.tournament.seating.sizes import sliced
from turnlog.domain.tournament.standings import TIEBREAKS, explainer, points_of, scoring, standings

HALF = Fraction(1, 2)
NAMES = {"A": "Ann", "B": "Bo", "C": "Cy", "D": "Di", "E": "Ed", "F": "Flo"}


def games(*rounds):
    """A round is a string, in which "A>B" is a win, "A=B" a draw, "A!B" a win by forfeit,
    "A?B" has no result, and "A" is a bye."""
    places = {">": (1, 2), "=": (1, 1), "!": (1, 2), "?": None}
    return [
        PlayedRound(
            tuple(
                PlayedTable((game[0], game[2]), places[game[1]], (game[2],) if game[1] == "!" else ())
                for game in text.split()
                if len(game) == 3
            ),
            tuple(game for game in text.split() if len(game) == 1),
        )
        for text in rounds
    ]


def table(entrants, history, rules=None, seed="s", **options):
    return {
        row.entrant: row for row in standings(entrants, history, rules or scoring(2), seed=seed, **options)
    }


EXAMPLE = games("A>D B>E C>F", "A>B C=D E>F", "A=C B>F D>E")


@pytest.mark.parametrize(
    ("places", "points"),
    [
        ((1, 2, 3, 4), (5, 3, 2, 1)),
        ((1, 1, 3, 4), (4, 4, 2, 1)),
        ((1, 1, 2, 3), (4, 4, 2, 1)),
        ((1, 1, 1, 4), (Fraction(10, 3),) * 3 + (1,)),
        ((3, 1, 2), (1, 5, 3)),
        ((2, 1), (1, 5)),
    ],
)
def test_a_tie_gets_the_mean_of_its_places_points(places, points):
    history = [PlayedRound((PlayedTable(tuple(field(len(places))), places),))]
    assert tuple(points_of(history, scoring(4)).values()) == points


def test_points_that_are_left_out_are_stretched_to_those_of_a_full_table():
    rules = scoring(4, {"4": [9, 4, 2, 0.1]})
    assert rules.points[3] == (9, Fraction("4.55"), Fraction(1, 10))
    assert rules.bye == 9


def test_byes_missed_rounds_and_forfeits_score_as_set():
    history = games("A!B C")
    assert [row.points for row in table("ABCD", history).values()] == [1, 1, 0, 0]
    rows = table("ABCD", history, scoring(2, bye=0.5, missed=0.25, forfeit=-1))
    assert {name: row.points for name, row in rows.items()} == {"A": 1, "C": HALF, "D": HALF / 2, "B": -1}


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"points": {"4": [5, 3, 1]}}, "needs 4 points"),
        ({"points": {"9": [1]}}, "not for '9'"),
        ({"points": {"3": [1, 3, 5]}}, "may not rise"),
        ({"bye": float("nan")}, "a bye must be a number"),
        ({"missed": "1e999999999"}, "a missed round must be a number"),
        ({"tiebreaks": ["luck"]}, "no tiebreak called 'luck'"),
        ({"tiebreaks": ["wins", "wins"]}, "listed twice"),
        ({"tiebreaks": ["draw", "wins"]}, "must be the last"),
    ],
)
def test_bad_settings_are_named(settings, message):
    with pytest.raises(Malformed, match=message):
        scoring(4, **settings)


@pytest.mark.parametrize("seed", range(40))
def test_standings_equal_a_plain_recount(seed):
    random, size = Random(seed), 2 + seed % 5
    entrants = field(2 * random.randint(3, 10))
    sizes = table_sizes(len(entrants), size, 2)
    history = [
        played(
            Seating(tuple(map(tuple, sliced(random.sample(entrants, len(entrants)), sizes)))), random, True
        )
        for _ in range(4)
    ]
    order = random.sample(TIEBREAKS[:6], 6)
    rules = scoring(size, tiebreaks=order)
    points, wins, met = (
        dict.fromkeys(entrants, 0),
        dict.fromkeys(entrants, 0),
        {each: [] for each in entrants},
    )
    for each in (table for played_round in history for table in played_round.tables):
        result = dict(zip(each.entrants, each.places, strict=True))
        for entrant, place in result.items():
            ladder = zip(sorted(each.places), rules.points[len(result)], strict=True)
            covered = [value for at, value in ladder if at == place]
            points[entrant] += sum(covered) / len(covered)
            others = {
                o: 1 if place < p else HALF if place == p else 0 for o, p in result.items() if o != entrant
            }
            wins[entrant] += set(others.values()) == {1}
            met[entrant].append(others)
    rows = table(entrants, history, rules)
    for entrant, row in rows.items():
        means = sorted(sum(points[other] for other in others) / len(others) for others in met[entrant])
        assert row.points == points[entrant]
        assert row.tiebreaks == {
            "buchholz": sum(means),
            "buchholz-cut-1": sum(means[1:]),
            "buchholz-cut-2": sum(means[2:]),
            "buchholz-median": sum(means[1:-1]),
            "sonneborn-berger": sum(
                points[o] * w / len(each) for each in met[entrant] for o, w in each.items()
            ),
            "wins": wins[entrant],
            "draw": row.tiebreaks["draw"],
        }
    keys = [(row.points, *(row.tiebreaks[name] for name in [*order, "draw"])) for row in rows.values()]
    assert keys == sorted(set(keys), reverse=True)
    assert [row.rank for row in rows.values()] == list(range(1, len(entrants) + 1))


def test_unplayed_rounds_are_games_against_a_capped_dummy():
    rules = scoring(2, tiebreaks=["buchholz-cut-1"])
    rows = table("ABCDE", games("A>B C>D E", "A!C E>B D", "E>A C>B"), rules)
    # E has 3 points, and the bye's dummy is capped at three draws.
    assert rows["E"].tiebreaks["buchholz"] == Fraction(3, 2) + 0 + 2
    assert rows["E"].tiebreaks["sonneborn-berger"] == Fraction(7, 2)
    # D left before round 3, which counts as a draw. C's forfeit is cut, though B's 0 is lower.
    assert rows["C"].tiebreaks["buchholz"] == Fraction(3, 2) + 2 + 0
    assert rows["C"].tiebreaks["buchholz-cut-1"] == Fraction(3, 2)


def test_in_a_round_robin_a_bye_adds_nothing_and_a_forfeit_is_a_game():
    row = table("ABC", games("A!B C", "B>C A", "C=A B"), round_robin=True)["A"]
    assert row.tiebreaks["buchholz"] == 2 + Fraction(3, 2)
    assert row.tiebreaks["sonneborn-berger"] == 2 + Fraction(3, 4)


def test_a_table_without_a_result_counts_for_nothing_yet():
    assert table("ABCD", games("A>B C>D", "A?C B?D")) == table("ABCD", games("A>B C>D"))


def test_head_to_head_decides_only_among_those_who_have_all_met():
    rules = scoring(2, tiebreaks=["head-to-head"])
    rows = table("ABCD", games("B>A D>C", "A>C D>B", "A>D B>C", "A>C B>C"), rules)
    assert list(rows) == list("BADC")
    assert rows["A"].decided_by == "head-to-head"
    rows = table("ABCD", games("B>A C>D", "A>D C>B", "C>D"), rules)
    assert rows["A"].decided_by == "head-to-head"
    assert [row.decided_by for row in table("ABCD", games("A>B C>D"), rules).values()][1] == "draw"


def test_the_draw_depends_on_the_seed_alone():
    order = list(table(field(20), []))
    assert order == list(table(field(20)[::-1], []))
    assert order == [entrant for entrant in table(field(21), []) if entrant != "21"]
    assert order != list(table(field(20), [], seed="other"))


def test_the_disqualified_come_last_and_change_nobody_elses_numbers():
    before, after = table("ABCDEF", EXAMPLE), table("ABCDEF", EXAMPLE, disqualified=["A"])
    assert list(after) == [*list(before)[1:], "A"]
    assert all(after[entrant].tiebreaks == before[entrant].tiebreaks for entrant in "BCDEF")


def test_an_explanation_gives_the_numbers_and_the_tiebreak_that_decided():
    answer = explainer("ABCDEF", EXAMPLE, scoring(2), seed="s")("B", NAMES)
    assert (answer.rank, answer.decided_by, answer.above.name, answer.below.name) == (
        3,
        "buchholz",
        "Cy",
        "Di",
    )
    assert answer.sentences[:7] == (
        "Bo is 3rd of 6 with 2 points.",
        "Cy (2nd) and Bo (3rd) are level on points (2).",
        "The tiebreak that decides is Buchholz: Cy leads, 4 to 3.5.",
        "For Cy, Buchholz is 0 + 1.5 + 2.5 = 4.",
        "For Bo, Buchholz is 1 + 2.5 + 0 = 3.5.",
        "Bo (3rd) is ahead of Di (4th) on points, 2 to 1.5.",
        "Round 1: 1st at table 2 against Ed (on 1), for 1 point. "
        "It adds 1 to Buchholz and 1 to Sonneborn-Berger.",
    )


@pytest.mark.parametrize("tiebreak", TIEBREAKS)
def test_every_explanation_adds_up_to_the_standings(tiebreak):
    history, rules = games("A>B C=D E", "A!C E>B F", "E?A C>B D>F"), scoring(2, tiebreaks=[tiebreak])
    for entrant, row in table("ABCDEF", history, rules, disqualified=["B"]).items():
        answer = explainer("ABCDEF", history, rules, seed="s", disqualified=["B"])(entrant, NAMES)
        assert msgspec.json.decode(msgspec.json.encode(answer))["rank"] == row.rank
        assert sum(each.points for each in answer.rounds) == row.points
        if tiebreak.startswith("buchholz"):
            kept = [each.buchholz or 0 for each in answer.rounds if tiebreak not in each.cut_from]
            assert sum(kept) == row.tiebreaks[tiebreak]


def test_a_stranger_has_no_explanation():
    with pytest.raises(NotFound):
        explainer("AB", [], scoring(2), seed="s")("Z", {})
