"""Why an entrant stands where they do, as numbers and as sentences."""

from collections.abc import Callable, Collection, Mapping, Sequence
from fractions import Fraction

from msgspec import Struct

from turnlog.domain.refusals import NotFound
from turnlog.domain.text import listed, ordinal
from turnlog.domain.tournament.seating.rounds import PlayedRound
from turnlog.domain.tournament.standings.order import Standing, ranked
from turnlog.domain.tournament.standings.points import Scoring, number
from turnlog.domain.tournament.standings.score_tiebreaks import FROM_SCORES, SHARES
from turnlog.domain.tournament.standings.scorecards import Kind, RoundScore, Scorecards
from turnlog.domain.tournament.standings.tiebreaks import CUTS, Tiebreaks
from turnlog.domain.tournament.standings.wording import LABELS, figure, points_text

_OUTCOMES = ("lost", "tied", "won")
_UNPLAYED = {
    "bye": "a bye",
    "walkover": "won by forfeit",
    "forfeit": "forfeited",
    "missed": "missed",
    "requested-bye": "a requested bye",
    "annulled": "annulled",
}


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
    score: float | None = None
    games: tuple[int, int, int] | None = None
    """Won, lost and drawn."""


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
    adjustments: Mapping[str, Fraction] | None = None,
    annulled: Collection[str] = (),
    group: int | None = None,
) -> Explain:
    """Counts the standings once, to explain any number of places in them."""
    scorecards = Scorecards(history, scoring)
    tiebreaks = Tiebreaks(scorecards, entrants, round_robin)
    table = ranked(entrants, scorecards, tiebreaks, seed, set(disqualified), adjustments or {}, annulled)
    places = {standing.entrant: standing for standing in table}

    def explain(entrant: str, names: Mapping[str, str]) -> Explanation:
        if entrant not in places:
            raise NotFound(f"{names.get(entrant, entrant)} is not in these standings.")
        change = (adjustments or {}).get(entrant)
        return _explain(
            _Explainer(scorecards, tiebreaks, scoring, names), table, places[entrant], group, change
        )

    return explain


def _explain(
    explainer: "_Explainer",
    table: Sequence[Standing],
    own: Standing,
    group: int | None,
    change: Fraction | None,
) -> Explanation:
    entrant = own.entrant
    place = f"{ordinal(own.rank)} of {len(table)}{f' in group {group}' if group else ''}"
    sentences = [f"{explainer.name(entrant)} is {place} with {points_text(own.points)}."]
    if change:
        kind = "a bonus" if change > 0 else "a penalty"
        sentences.append(f"That includes {kind} of {points_text(abs(change))}, which no tiebreak counts.")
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
        sentences=(*sentences, *(_round_sentence(each, explainer.uses_buchholz) for each in rounds)),
    )


class _Explainer:
    def __init__(
        self, scorecards: Scorecards, tiebreaks: Tiebreaks, scoring: Scoring, names: Mapping[str, str]
    ) -> None:
        self._scorecards, self._tiebreaks, self._names = scorecards, tiebreaks, names
        self._criteria = ("points", *scoring.tiebreaks)
        self.uses_buchholz = any(name in CUTS or name == "sonneborn-berger" for name in scoring.tiebreaks)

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
                score=_score(entrant, line),
                games=_games(entrant, line),
            )
            for index, (line, share) in enumerate(zip(self._scorecards.lines[entrant], shares, strict=True))
        )

    def comparison(self, upper: Standing, lower: Standing) -> list[str]:
        first, second = (f"{self.name(each.entrant)} ({ordinal(each.rank)})" for each in (upper, lower))
        name = lower.decided_by or "points"
        if name == "disqualification":
            return [f"{second} is disqualified, and so comes after everyone who is not."]
        if name == "annulment":
            return [f"The games of {second} are annulled, so they come after everyone whose games count."]
        if name == "points":
            return [f"{first} is ahead of {second} on points, {_against(upper.points, lower.points)}."]
        level = [
            f"{LABELS[each]} ({figure(upper.points if each == 'points' else upper.tiebreaks[each], each)})"
            for each in self._level_on(name)
        ]
        sentences = [f"{first} and {second} are level on {listed(level)}."]
        if name == "draw":
            return [*sentences, f"The recorded draw decides, and it puts {self.name(upper.entrant)} ahead."]
        margin = _against(upper.tiebreaks[name], lower.tiebreaks[name], name)
        sentences.append(
            f"The tiebreak that decides is {LABELS[name]}: {self.name(upper.entrant)} leads, {margin}."
        )
        if name in CUTS or name == "sonneborn-berger":
            sentences += [self._sum(each, name) for each in (upper, lower)]
        elif name in FROM_SCORES or name in SHARES:
            sentences += [self._working(each, name) for each in (upper, lower)]
        return sentences

    def _working(self, standing: Standing, name: str) -> str:
        counts = self._tiebreaks.from_scores
        start = f"For {self.name(standing.entrant)}, {LABELS[name]} is"
        total = figure(standing.tiebreaks[name], name)
        if name == "game-win":
            won, drawn, played = counts.games(standing.entrant)
            return f"{start} {total}, from {won} won and {drawn} drawn of {played} (0.33 at least)."
        terms = [figure(term, name) for term in counts.terms(standing.entrant, name)]
        if name in FROM_SCORES:
            return f"{start} {' + '.join(terms).replace('+ -', '- ') or 0} = {total}."
        return f"{start} {total}, the mean of {listed(terms)}." if terms else f"{start} 0: no opponent yet."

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


def _score(entrant: str, line: RoundScore) -> float | None:
    score = line.at.scores[line.at.entrants.index(entrant)] if line.at and line.at.scores else None
    return None if score is None else number(Fraction(score))


def _games(entrant: str, line: RoundScore) -> tuple[int, int, int] | None:
    if line.at is None or not line.at.games:
        return None
    won = line.at.games[line.at.entrants.index(entrant)]
    return won, sum(line.at.games) - won, line.at.drawn_games


def _against(ahead: Fraction, behind: Fraction, tiebreak: str = "") -> str:
    shown = figure(ahead, tiebreak), figure(behind, tiebreak)
    # Two different values must not be rounded into looking alike.
    return f"{ahead} to {behind}" if shown[0] == shown[1] else " to ".join(shown)


def _round_sentence(account: RoundAccount, uses_buchholz: bool) -> str:
    start = f"Round {account.round}:"
    if account.kind == "pending":
        return f"{start} table {account.table} has no result yet."
    if account.kind == "played" and account.place:
        shared = "joint " if any(each.outcome == "tied" for each in account.opponents) else ""
        others = listed([f"{each.name} (on {figure(each.score)})" for each in account.opponents])
        what = f"{shared}{ordinal(account.place)} at table {account.table} against {others}"
        if account.games:
            won, lost, drawn = account.games
            what += f", {won}–{lost} in games{f' with {drawn} drawn' if drawn else ''}"
        if account.score is not None:
            what += f", scoring {figure(account.score)}"
    else:
        what = _UNPLAYED[account.kind]
    sentence = f"{start} {what}, for {points_text(account.points)}."
    if not uses_buchholz or account.buchholz is None or account.sonneborn_berger is None:
        return sentence
    return (
        f"{sentence} It adds {figure(account.buchholz)} to Buchholz "
        f"and {figure(account.sonneborn_berger)} to Sonneborn-Berger."
    )
