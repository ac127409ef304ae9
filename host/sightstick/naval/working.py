"""An answer with its working, for people and for programs."""

from collections.abc import Mapping, Sequence
from typing import Any

from sightstick.naval.matching import Terms
from sightstick.naval.odds import Odds
from sightstick.naval.rules import BANDS

NEXT_TURNS = (2, 3, 5)

SHARES = ("half of it", "three quarters of it", "all of it")
_REMARKS = {
    "needs a die": "{}, so roll a d100",
    "held": "held already, so no roll",
    "losing": "held, but {}: the contact lapses when this turn ends",
}


def within(chances: Sequence[float]) -> float:
    """The percentage chance that at least one of these rolls succeeds."""
    missed = 1.0
    for chance in chances:
        missed *= 1 - chance / 100
    return min(round(100 * (1 - missed), 1), 99.9 if missed else 100)


def as_json(odds: Odds, die: int | None = None) -> dict[str, Any]:
    answer = {
        "observer": odds.observer,
        "target": odds.target,
        "range_yd": round(odds.range_yd, 1),
        "visibility": odds.visibility,
        "shifts": [{"name": name, "steps": steps} for name, steps in odds.reasons.shifts],
        "table": odds.table,
        "max_range_yd": odds.max_range_yd,
        "band": BANDS[odds.band][0] if odds.band >= 0 else None,
        "base": odds.base,
        "modifiers": [{"name": name, "points": points} for name, points in odds.reasons.modifiers],
        "masked_by": odds.masked_by,
        "chance": odds.chance,
        "within_turns": {str(turns): within([odds.chance] * turns) for turns in NEXT_TURNS},
        "working": working(odds),
    }
    return answer if die is None else answer | {"die": die, "sighted": die <= odds.chance}


def working(odds: Odds) -> list[str]:
    shifted = f"{terms(odds.reasons.shifts)}, so table {odds.table}" if odds.reasons.shifts else "no shift"
    table = f"Table {odds.visibility}, {shifted}: maximum range {odds.max_range_yd:,.0f} yd"
    if odds.band < 0:
        return [table, f"Range {odds.range_yd:,.0f} yd is beyond it: no roll"]
    if odds.masked_by:
        return [table, f"Range {odds.range_yd:,.0f} yd, but masked by {odds.masked_by}: no roll"]
    share, usual = BANDS[odds.band]
    source = "" if odds.base == usual else " (the scenario's, for a feather)"
    within_yd = f"{share * odds.max_range_yd:,.0f}, {SHARES[odds.band]}"
    band = f"Range {odds.range_yd:,.0f} yd is within {within_yd}: base {odds.base} %{source}"
    clamped = " (kept within 0 to 100)" if odds.base + odds.reasons.points != odds.chance else ""
    return [table, band, f"{terms(odds.reasons.modifiers) or 'No modifier'}: chance {odds.chance} %{clamped}"]


def terms(amounts: Terms) -> str:
    return ", ".join(f"{name} {amount:+}" for name, amount in amounts)


def as_text(answer: Mapping[str, Any]) -> str:
    """`answer` is from `as_json`."""
    chance = f"{answer['chance']} %"
    if "die" in answer:
        outcome = (
            f"{'SIGHTED' if answer['sighted'] else 'not sighted'} (rolled {answer['die']} against {chance})"
        )
    else:
        outcome = "out of range" if answer["band"] is None else "masked" if answer["masked_by"] else chance
        outcome = _REMARKS.get(answer.get("outcome", ""), "{}").format(outcome)
    lines = [f"{answer['observer']} -> {answer['target']}: {outcome}", *answer["working"]]
    if not answer.get("sighted") and answer.get("outcome") != "held":
        for key, premise in (("within_turns", "At these odds"), ("on_course", "Holding course and speed")):
            ahead = answer.get(key, {})
            if max(ahead.values(), default=0) > 0 and answer["chance"] < 100:
                lines.append(
                    f"{premise}: " + ", ".join(f"{_percent(p)} within {n} turns" for n, p in ahead.items())
                )
    return "\n    ".join(lines + answer.get("notes", []))


def _percent(chance: float) -> str:
    return "over 99 %" if 99 < chance < 100 else f"{chance:.0f} %"
