"""Procedures worked out with icepool from the games' rules. Only the names of outcomes come from Linstock."""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from functools import cache
from typing import Any

import icepool
from icepool import Die, d6, d10

# icepool publishes no types.
Odds = Any
TWO_D6: Odds = 2 @ d6


def roll(rule: Callable[..., Any], *dice: Odds) -> Odds:
    return icepool.map(rule, *dice, star=False)


def to_the_end(turn: Callable[..., Any], start: tuple[Any, ...]) -> Odds:
    fight: Odds = Die([icepool.Vector(start)])
    return fight.map(turn, star=True, repeat="inf")


def state(*parts: Any) -> Odds:
    return icepool.vectorize(*parts)


def counted(count: int, thing: str) -> str:
    return f"{int(count) or 'no'} {thing}{'' if count == 1 else 's'}"


def winner(first: str, second: str) -> str:
    """From what has become of each unit."""
    if first and second:
        return "both are beaten"
    return f"the second wins: the first {first}" if first else f"the first wins: the second {second}"


# Volley and Bayonet


def vb_fire(dice: int, hits_on: int, saves: int, strength: int) -> Odds:
    kills: Odds = d6 >= hits_on
    for _ in range(saves):
        kills = kills & (d6 < 4)
    words = ["no effect", *(f"loses {lost} SP" for lost in range(1, strength)), "eliminated"]
    return roll(lambda lost: words[min(lost, strength)], dice @ kills)


def vb_morale(morale: int, failure: str) -> Odds:
    return roll(lambda die: "passes" if die <= morale else failure, d6)


def vb_melee(dice: tuple[int, int], strength: tuple[int, int], morale: tuple[int, int]) -> Odds:
    def result(by_charger: int, by_defender: int) -> Odds:
        charger, defender = min(by_defender, strength[0]), min(by_charger, strength[1])
        losses = f"; charger loses {charger}, defender loses {defender}"
        wiped = (charger == strength[0], defender == strength[1])
        if all(wiped):
            return "both are destroyed" + losses
        lead: Odds = (
            wiped[1] - wiped[0]
            or defender - charger
            or (d6 + morale[0] - d6 - morale[1]).reroll([0], depth="inf")
        )
        return roll(lambda by: ("charger wins" if by > 0 else "defender wins") + losses, lead)

    return roll(result, dice[0] @ (d6 == 6), dice[1] @ (d6 == 6))


def vb_firefight(first: int, second: int) -> Odds:
    volley: Odds = 4 @ (d6 == 6)

    def exchange(first: int, second: int) -> Odds:
        if not (first and second):
            return state(first, second)
        return state((first - volley).clip(0, None), (second - volley).clip(0, None))

    ends = to_the_end(exchange, (first, second))
    return roll(lambda left: winner(*("" if one else "is eliminated" for one in left)), ends)


# Action and Reaction


def ar_fire(pieces: int, number: Odds) -> Odds:
    return roll(lambda hits: counted(hits, "hit"), roll(lambda n: pieces @ (d10 <= min(n, 9)), number))


def ar_round(dice: int, less: int) -> Odds:
    def hits(faces: tuple[int, ...]) -> str:
        return counted(sum(alike - less for alike in Counter(faces).values() if alike > 1), "hit")

    return roll(hits, d10.pool(dice).expand())


def ar_control(officers: int) -> Odds:
    return d10.highest(officers) >= d10


def ar_panic(officers: int) -> Odds:
    def result(kept: bool, green: int) -> str:
        return (
            "keeps its nerve"
            if kept
            else "panics and " + ["lies down", "withdraws", "retreats"][(green - 1) // 2]
        )

    return roll(result, ar_control(officers), d6)


# On War


def ow_losses(dice: int, hits_on: int, unsaved: Odds) -> Odds:
    """Whether the target is pinned, and the stands that it loses."""
    return roll(lambda hits: state(hits >= 5, hits @ unsaved), dice @ (d6 >= max(2, min(hits_on, 6))))


def ow_fire(dice: int, hits_on: int, unsaved: Odds, stands: int) -> Odds:
    def words(toll: tuple[bool, int]) -> str:
        pinned, lost = toll
        loss = "destroyed" if lost >= stands else f"loses {counted(lost, 'stand')}" if lost else "no loss"
        return f"{'pinned' if pinned else 'not pinned'}; {loss}"

    return roll(words, ow_losses(dice, hits_on, unsaved))


def ow_test(needs: int, tries: int) -> Odds:
    return roll(lambda best: "passes" if best >= needs else "fails", d6.highest(tries))


# Grenadier ACW


def bg_hits(figures: Fraction, score: int) -> int:
    return max(0, int(figures * (score - 3) / 40 + Fraction(1, 2)))


def bg_fire(figures: Fraction, modifier: int, dps: int) -> Odds:
    def result(one: int, other: int) -> str:
        hits = bg_hits(figures, one + other + modifier)
        lost = max(0, dps + hits - 3) + 2 * (one == other == 6)
        mishap = {2: "low on ammunition; ", 12: "a general at risk; "}.get(one + other, "")
        harm = f"{counted(hits, 'hit')}: {counted(min(3, dps + hits), 'DP')}, {counted(lost, 'figure')} lost"
        return mishap + (harm if hits or lost else "no hits")

    return roll(result, d6, d6)


def bg_nerve(score: int) -> str:
    return "passes" if score >= 6 else "falters" if score >= 4 else "retreats" if score >= 2 else "routs"


def bg_melee(figures: tuple[int, int], lead: int) -> Odds:
    def result(margin: int) -> str:
        wins = (margin > 0, margin < 0)
        kills = [max(1, men // 6) if won else men // 12 for men, won in zip(figures, wins, strict=True)]
        fate = "is pushed back" if abs(margin) < 3 else "retreats" if abs(margin) < 7 else "routs"
        loser = f"the {'defender' if margin > 0 else 'attacker'} {fate}" if margin else "a tie"
        return f"{loser}; they lose {kills[1]} and {kills[0]}"

    return roll(result, TWO_D6 - TWO_D6 + lead)


def bg_firefight(began: tuple[int, int]) -> Odds:
    """Regulars with three DPs, who are low on ammunition already."""

    def volley(own: int, figures: tuple[int, ...]) -> Odds:
        if figures[own] * 3 < began[own]:
            return figures[1 - own]
        lost = roll(lambda total: bg_hits(Fraction(figures[own], 2), total - 3) + 2 * (total == 12), TWO_D6)
        return (figures[1 - own] - lost).clip(0, None)

    def fate(own: int, before: int, left: int) -> Odds:
        if left * 3 < began[own] or left == before:
            return "" if left == before else "is lost"
        nerve = roll(bg_nerve, TWO_D6 + 1 - 3 - 4 * (began[own] - left) // began[own])
        return roll(lambda words: words if words in ("retreats", "routs") else "", nerve)

    def turn(first: int, second: int, *fates: str) -> Odds:
        if any(fates):
            return state(first, second, *fates)
        leading = roll(lambda left: state(volley(1, (first, left)), left), volley(0, (first, second)))
        following = roll(lambda left: state(left, volley(0, (left, second))), volley(1, (first, second)))
        fired = Die([leading, following])
        return roll(lambda left: state(*left, fate(0, first, left[0]), fate(1, second, left[1])), fired)

    return roll(lambda end: winner(end[2], end[3]), to_the_end(turn, (*began, "", "")))


# Gå På

GP_ROWS = [(2, 4, 7), (2, 5, 8), (3, 6, 9), (4, 7, 10), (5, 8, 11), (6, 9, 11), (7, 10, 11)]
GP_FIRE = {10: "L L C1 C0", 7: "L C2 C1 -", 5: "L C1 C0 -", 3: "L C0 - -", 1: "C1 C0 - -", 0: "C0 - - -"}
GREEN, TRAINED, VETERAN = 1, 2, 3


@cache
def gp_check(row: int) -> Odds:
    """0 for a decisive success, to 3 for a decisive failure."""
    return roll(lambda total: sum(total > top for top in GP_ROWS[max(-1, min(row, 5)) + 1]), TWO_D6)


def gp_degree(row: int, words: list[str]) -> Odds:
    return roll(words.__getitem__, gp_check(row))


def gp_volley(fp: int, row: int, target_row: int) -> Odds:
    """Whether a step is lost, and the degree of the shock check."""
    line = next(line.split() for least, line in GP_FIRE.items() if fp >= least)

    def effect(entry: str) -> Odds:
        severity = {"C0": 0, "C1": 1, "C2": 2, "L": 1}.get(entry)
        return state(entry == "L", 0 if severity is None else gp_check(target_row - severity))

    return roll(effect, gp_degree(row, line))


def gp_fire(fp: int, row: int, target_row: int) -> Odds:
    """At troops in good order, with a step to spare."""
    plain = ["no effect", "no effect", "disordered", "falls back in disorder"]
    hurt = ["step lost", "step lost", "step lost, disordered", "step lost, back in disorder"]
    return roll(lambda toll: (hurt if toll[0] else plain)[toll[1]], gp_volley(fp, row, target_row))


def gp_firefight(rows: tuple[int, int]) -> Odds:
    """Battalions of 600, with FP 6 and then 4. Each is its steps, its disorder and its fate."""

    def suffer(own: int, steps: tuple[int, int], disorder: tuple[bool, bool]) -> Odds:
        other = 1 - own

        def left(toll: tuple[bool, int]) -> tuple[int, bool, str]:
            fates = ["", "", "falls back", "flees"] if disorder[own] else ["", "", "", "falls back"]
            kept = steps[own] - toll[0]
            return kept, disorder[own] or toll[1] > 1, fates[toll[1]] if kept else "is destroyed"

        fp = [0, 4, 6][steps[other]] // (1 + disorder[other])
        return roll(left, gp_volley(fp, rows[other] - disorder[other], rows[own] - disorder[own]))

    def turn(*units: tuple[int, bool, str]) -> Odds:
        first, second = units
        if first[2] or second[2]:
            return state(*units)
        held = [unit[1] and gp_check(row - 1) > 1 for unit, row in zip(units, rows, strict=True)]
        steps = (first[0], second[0])
        return roll(lambda one, other: state(*(suffer(own, steps, (one, other)) for own in (0, 1))), *held)

    return roll(lambda end: winner(end[0][2], end[1][2]), to_the_end(turn, ((2, False, ""), (2, False, ""))))


CASES: dict[str, Callable[[], Odds]] = {
    "volley-bayonet fire scale=battalion firer-stationary=true firer-dedicated-guns=true": lambda: vb_fire(
        5, 6, 0, 3
    ),
    "volley-bayonet fire firer-disorder=yellow cover=woods": lambda: vb_fire(2, 6, 2, 3),
    "volley-bayonet morale stand-morale=4 stand-disorder=yellow": lambda: vb_morale(4 - 1, "routs"),
    "volley-bayonet melee defender-stationary=true defender-strength=2 defender-morale=4": lambda: vb_melee(
        (4, 6), (3, 2), (5, 4)
    ),
    "volley-bayonet firefight first-strength=4 second-strength=4": lambda: vb_firefight(4, 4),
    "volley-bayonet firefight first-strength=5 second-strength=2": lambda: vb_firefight(5, 2),
    "action-reaction fire firer-pieces=20 range=10 cover=wall": lambda: ar_fire(20, 6 - 2),
    "action-reaction fire firer-pieces=12 range=2 reaction=true": lambda: ar_fire(12, 9 - icepool.d(2)),
    "action-reaction gun round=case": lambda: ar_round(7, 0),
    "action-reaction gun round=shot": lambda: ar_round(5, 1),
    "action-reaction control unit-officers=4": lambda: roll(
        lambda kept: "succeeds" if kept else "fails", ar_control(4)
    ),
    "action-reaction panic unit-officers=2": lambda: ar_panic(2),
    "on-war fire target-formation=column": lambda: ow_fire(12, 5 - 1 - 1, d6 < 3, 6),
    "on-war fire firer-stands=8 target-skill=conscript cover=wall": lambda: ow_fire(
        16, 4 - 1 + 1, (d6 < 3) & (d6 < 3), 6
    ),
    "on-war skill skill=veteran": lambda: ow_test(3, 1),
    "on-war motivation motivation=reluctant commander=true": lambda: ow_test(5, 2),
    "grenadier-acw fire firer-figures=24 firer-grade=veteran target-dps=1": lambda: bg_fire(
        Fraction(24), 1, 1
    ),
    "grenadier-acw fire firer-figures=21 range=12 cover=wall moved=true": lambda: bg_fire(
        Fraction(21, 2), -2 - 1, 0
    ),
    "grenadier-acw morale unit-figures=11 unit-began=16 unit-dps=2": lambda: roll(
        bg_nerve, TWO_D6 + 1 - 2 - 1
    ),
    "grenadier-acw melee attacker-figures=24 defender-dps=1 uphill=true": lambda: bg_melee(
        (24, 16), 3 + 1 + 1 - 1
    ),
    "grenadier-acw firefight first-figures=12 second-figures=9 first-dps=3 second-dps=3 first-low=true second-low=true": lambda: (
        bg_firefight((12, 9))
    ),
    "ga-pa check quality=veteran shift=-2": lambda: gp_degree(
        VETERAN - 2, ["decisive success", "success", "failure", "decisive failure"]
    ),
    "ga-pa rally unit-quality=green sheltered=true": lambda: gp_degree(
        GREEN - 1 + 2, ["rallies", "rallies", "flees on", "loses a step, flees on"]
    ),
    "ga-pa fire firer-men=800 firer-code=hfd target-quality=green": lambda: gp_fire(8, TRAINED + 1, GREEN),
    "ga-pa firefight first-quality=veteran": lambda: gp_firefight((VETERAN, TRAINED)),
}
