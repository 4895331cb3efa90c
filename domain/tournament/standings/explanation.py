"""Why an entrant stands where they do, as numbers and as sentences."""

from collections.abc import Callable, Collection, Mapping, Sequence
from fractions import Fraction

from msgspec import Struct

from turnlog.domain.refusals import NotFound
from turnlog.domain.text import listed, ordinal
from turnlog.domain.tournament.seating.rounds import PlayedRound
from turnlog.domain.tournament.standings.order import Standing, ranked
from turnlog.domain.tournament.standings.points import Scoring, number
from turnlog.domain.tournament.standings.scorecards import Kind, Scorecards
from turnlog.domain.tournament.standings.tiebreaks import CUTS, Tiebreaks
from turnlog.domain.tournament.standings.wording import LABELS, figure, points_text

_OUTCOMES = ("lost", "tied", "won")
_UNPLAYED = {"bye": "a bye", "walkover": "won by forfeit", "forfeit": "forfeited", "missed": "missed"}


class Opponent(Struct, frozen=True):
    entrant_id: str
    name: str
    outcome: str
    """`won`, `tied` or `lost`, for the entrant who is being explained."""
    score: float
    """As it counts in tiebreaks, where the rounds after a drop are taken as drawn."""


class RoundAccount(Struct, frozen=True):
    round: int
    kind: Kind
    table: int | None
    place: int | None
    points: float
    opponents: tuple[Opponent, ...]
    buchholz: float | None
    sonneborn_berger: float | None
    cut_from: tuple[str, ...]
    """The kinds of Buchholz that leave this round out."""


class Neighbour(Struct, frozen=True):
    entrant_id: str
    name: str
    rank: int
    points: float
    tiebreaks: dict[str, float]
    level_on: tuple[str, ...]
    decided_by: str


class Explanation(Struct, frozen=True):
    entrant_id: str
    name: str
    rank: int
    points: float
    tiebreaks: dict[str, float]
    rounds: tuple[RoundAccount, ...]
    above: Neighbour | None
    below: Neighbour | None
    decided_by: str | None
    """The criterion that separates the entrant from the one above or, for the leader, from the one below."""
    sentences: tuple[str, ...]


Explain = Callable[[str, Mapping[str, str]], Explanation]
"""Given an entrant and everyone's names."""


def explainer(
    entrants: Sequence[str],
    history: Sequence[PlayedRound],
    scoring: Scoring,
    *,
    seed: str,
    disqualified: Collection[str] = (),
    round_robin: bool = False,
) -> Explain:
    """Counts the standings once, to explain any number of places in them."""
    scorecards = Scorecards(history, scoring)
    tiebreaks = Tiebreaks(scorecards, entrants, round_robin)
    table = ranked(entrants, scorecards, tiebreaks, scoring, seed, set(disqualified))
    places = {standing.entrant: standing for standing in table}

    def explain(entrant: str, names: Mapping[str, str]) -> Explanation:
        if entrant not in places:
            raise NotFound(f"{names.get(entrant, entrant)} is not in these standings.")
        return _explain(_Explainer(scorecards, tiebreaks, scoring, names), table, places[entrant])

    return explain


def _explain(explainer: "_Explainer", table: Sequence[Standing], own: Standing) -> Explanation:
    entrant = own.entrant
    sentences = [
        f"{explainer.name(entrant)} is {ordinal(own.rank)} of {len(table)} with {points_text(own.points)}."
    ]
    above = below = None
    if own.rank > 1:
        above = explainer.neighbour(table[own.rank - 2], own.decided_by)
        sentences += explainer.comparison(table[own.rank - 2], own)
    if own.rank < len(table):
        below = explainer.neighbour(table[own.rank], table[own.rank].decided_by)
        sentences += explainer.comparison(own, table[own.rank])
    rounds = explainer.rounds(entrant)
    nearest = above or below
    return Explanation(
        entrant_id=entrant,
        name=explainer.name(entrant),
        rank=own.rank,
        points=number(own.points),
        tiebreaks=_numbers(own),
        rounds=rounds,
        above=above,
        below=below,
        decided_by=nearest.decided_by if nearest else None,
        sentences=(*sentences, *map(_round_sentence, rounds)),
    )


class _Explainer:
    def __init__(
        self, scorecards: Scorecards, tiebreaks: Tiebreaks, scoring: Scoring, names: Mapping[str, str]
    ) -> None:
        self._scorecards, self._tiebreaks, self._names = scorecards, tiebreaks, names
        self._criteria = ("points", *scoring.tiebreaks)

    def name(self, entrant: str) -> str:
        return self._names.get(entrant, entrant)

    def neighbour(self, other: Standing, decided_by: str | None) -> Neighbour:
        return Neighbour(
            entrant_id=other.entrant,
            name=self.name(other.entrant),
            rank=other.rank,
            points=number(other.points),
            tiebreaks=_numbers(other),
            level_on=self._level_on(decided_by),
            decided_by=decided_by or "points",
        )

    def rounds(self, entrant: str) -> tuple[RoundAccount, ...]:
        shares = self._tiebreaks.shares(entrant)
        cuts = {name: self._tiebreaks.cut(entrant, name, shares) for name in self._criteria if name in CUTS}
        return tuple(
            RoundAccount(
                round=index + 1,
                kind=line.kind,
                table=line.table,
                place=line.place,
                points=self._number(line.points),
                opponents=tuple(
                    Opponent(
                        other,
                        self.name(other),
                        _OUTCOMES[halves],
                        self._number(self._tiebreaks.adjusted[other]),
                    )
                    for other, halves in zip(line.opponents, line.halves, strict=True)
                ),
                buchholz=self._number(share[0]) if share else None,
                sonneborn_berger=self._number(share[1]) if share else None,
                cut_from=tuple(name for name, rounds in cuts.items() if index in rounds),
            )
            for index, (line, share) in enumerate(zip(self._scorecards.lines[entrant], shares, strict=True))
        )

    def comparison(self, upper: Standing, lower: Standing) -> list[str]:
        first, second = (f"{self.name(each.entrant)} ({ordinal(each.rank)})" for each in (upper, lower))
        name = lower.decided_by or "points"
        if name == "disqualification":
            return [f"{second} is disqualified, and so comes after everyone who is not."]
        if name == "points":
            return [f"{first} is ahead of {second} on points, {_against(upper.points, lower.points)}."]
        level = [
            f"{LABELS[each]} ({figure(upper.points if each == 'points' else upper.tiebreaks[each])})"
            for each in self._level_on(name)
        ]
        sentences = [f"{first} and {second} are level on {listed(level)}."]
        if name == "draw":
            return [*sentences, f"The recorded draw decides, and it puts {self.name(upper.entrant)} ahead."]
        margin = _against(upper.tiebreaks[name], lower.tiebreaks[name])
        sentences.append(
            f"The tiebreak that decides is {LABELS[name]}: {self.name(upper.entrant)} leads, {margin}."
        )
        if name in CUTS or name == "sonneborn-berger":
            sentences += [self._sum(each, name) for each in (upper, lower)]
        return sentences

    def _sum(self, standing: Standing, name: str) -> str:
        terms, cut = [], []
        for account in self.rounds(standing.entrant):
            share = account.buchholz if name in CUTS else account.sonneborn_berger
            if name in account.cut_from:
                cut.append(f"round {account.round}")
            elif share is not None:
                terms.append(figure(share))
        without = f", leaving out {listed(cut)}" if cut else ""
        total = figure(standing.tiebreaks[name])
        addition = " + ".join(terms) or "0"
        return f"For {self.name(standing.entrant)}, {LABELS[name]} is {addition} = {total}{without}."

    def _level_on(self, decided_by: str | None) -> tuple[str, ...]:
        return self._criteria[: self._criteria.index(decided_by)] if decided_by in self._criteria else ()

    def _number(self, units: int) -> float:
        return number(self._scorecards.exact(units))


def _numbers(standing: Standing) -> dict[str, float]:
    return {name: number(value) for name, value in standing.tiebreaks.items()}


def _against(more: Fraction, less: Fraction) -> str:
    # Two different values must not be rounded into looking alike.
    return f"{more} to {less}" if figure(more) == figure(less) else f"{figure(more)} to {figure(less)}"


def _round_sentence(account: RoundAccount) -> str:
    start = f"Round {account.round}:"
    if account.kind == "pending":
        return f"{start} table {account.table} has no result yet."
    if account.kind == "played" and account.place:
        shared = "joint " if any(each.outcome == "tied" for each in account.opponents) else ""
        others = listed([f"{each.name} (on {figure(each.score)})" for each in account.opponents])
        what = f"{shared}{ordinal(account.place)} at table {account.table} against {others}"
    else:
        what = _UNPLAYED[account.kind]
    sentence = f"{start} {what}, for {points_text(account.points)}."
    if account.buchholz is None or account.sonneborn_berger is None:
        return sentence
    return (
        f"{sentence} It adds {figure(account.buchholz)} to Buchholz "
        f"and {figure(account.sonneborn_berger)} to Sonneborn-Berger."
    )
