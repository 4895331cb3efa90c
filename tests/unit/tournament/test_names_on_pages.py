"""Names as the hall's pages sort, find and draw them."""

from tests.support.tournament_day import Day
from turnlog.domain.tournament.stages import bracket_of
from turnlog.services.runtime.collation import alphabetical, base_letters
from turnlog.services.web.tournaments.bracket import draw_bracket


def test_a_letter_with_a_stroke_sorts_and_is_found_as_its_plain_letter():
    names = ["ada", "Đorđe", "Dylan", "Émile", "Łukasz", "Lynn", "Øyvind", "Pia", "Zoe", "Иван", "李"]
    assert sorted(set(names), key=alphabetical) == names
    for typed, found in (
        ("lukasz", "Łukasz"),
        ("dord", "Đorđe"),
        ("OYV", "Øyvind"),
        ("иВ", "Иван"),
        ("李", "李"),
    ):
        assert [name for name in names if base_letters(typed) in base_letters(name)] == [found]


def test_a_bracket_holds_every_letter_of_every_name():
    day = Day(4, format="elimination")
    day.publish()
    long = "Johanna von Hohenberg-Schwarzenfeld zu Eschenbach "
    names = {"e1": long + "I", "e2": long + "II", "e3": "W" * 80, "e4": "Bo"}
    labels = draw_bracket(bracket_of(day.state, 1).slots, names).labels
    for entrant, name in names.items():
        assert "".join(line for line, _ in labels[entrant]).replace(" ", "") == name.replace(" ", "")
    assert [bool(squeezed) for _, squeezed in (*labels["e3"], *labels["e4"])] == [True, True, False]
