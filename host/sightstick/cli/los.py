"""`sightstick los`: judges one sight line, or a file of them."""

import argparse
import json
import math
from pathlib import Path

from sightstick.cli.map_files import open_map
from sightstick.cli.sight_options import add_sight_options, parse_point, sight_lines
from sightstick.errors import SightstickError
from sightstick.files.units import millimetres_per
from sightstick.maps.model import Point
from sightstick.sight import VERDICTS, Answer, SightLines, Verdict
from sightstick.sight.explain import lengths

COLUMNS = ("x1", "y1", "x2", "y2")
ROWS_WORTH_COMPILING = 10_000  # fewer are judged before numba would have loaded


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("map", type=Path, metavar="MAP")
    for end in "observer", "target":
        # With nargs="?" argparse would give these up at the first option.
        parser.add_argument(end, metavar="X,Y", help=f"the {end}, in the map's units").required = False
    parser.add_argument("--pairs", type=Path, metavar="FILE.csv", help="judge each row's x1,y1,x2,y2")
    add_sight_options(parser)
    parser.add_argument("--json", action="store_true", help="print one JSON object for each line")
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="draw the line, as .png or .svg")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    if (args.observer or args.output) if args.pairs else not args.target:
        raise SightstickError(
            "give an observer and a target, as X,Y X,Y, or else --pairs FILE.csv without -o"
        )
    lines = sight_lines(open_map(args.map), args)
    if args.pairs:
        pairs = _read_pairs(args.pairs, lines)
        verdicts = _judge(lines, pairs)
        texts = (
            map(_as_json, verdicts)
            if args.json
            else (_as_row(lines, *row) for row in zip(pairs, verdicts, strict=True))
        )
        print("".join(text + "\n" for text in texts), end="")
        return
    answer = lines.answer(
        parse_point(args.observer, lines, args.map), parse_point(args.target, lines, args.map)
    )
    if args.output:
        from sightstick.pictures.line import draw_line

        draw_line(lines.battlefield, answer, args.output)
    extras = {"rules": answer.rules, "explanation": answer.explanation}
    print(_as_json(Verdict(*answer[:3]), **extras) if args.json else _as_paragraph(lines, answer))


def _read_pairs(path: Path, lines: SightLines) -> list[tuple[Point, Point]]:
    from sightstick.files.csv_table import read_table

    mm = millimetres_per(lines.battlefield.table_units)
    pairs = []
    for row in read_table(path, COLUMNS):
        x1, y1, x2, y2 = [row.number(column) * mm for column in COLUMNS]
        try:
            lines.check((x1, y1))
            lines.check((x2, y2))
        except SightstickError as error:
            raise row.error(str(error)) from error
        pairs.append(((x1, y1), (x2, y2)))
    return pairs


def _judge(lines: SightLines, pairs: list[tuple[Point, Point]]) -> list[Verdict]:
    if len(pairs) < ROWS_WORTH_COMPILING:
        return [lines.verdict(*pair) for pair in pairs]
    verdicts, blockers = lines.many(pairs)
    names = [*lines.blockers, None]
    rows = zip(verdicts.tolist(), blockers.tolist(), pairs, strict=True)
    return [Verdict(VERDICTS[verdict], names[blocker], math.dist(*pair)) for verdict, blocker, pair in rows]


def _as_json(verdict: Verdict, **extras: str) -> str:
    return json.dumps(verdict._asdict() | {"range_mm": round(verdict.range_mm, 3)} | extras)


def _as_row(lines: SightLines, pair: tuple[Point, Point], verdict: Verdict) -> str:
    mm = millimetres_per(lines.battlefield.table_units)
    ends = " to ".join(f"{x / mm:g},{y / mm:g}" for x, y in pair)
    blocker = f" by {verdict.blocker}" if verdict.blocker else ""
    return f"{ends}: {verdict.verdict}{blocker}, range {lengths(lines.battlefield, verdict.range_mm)}"


def _as_paragraph(lines: SightLines, answer: Answer) -> str:
    field = lines.battlefield
    headline = answer.verdict.upper()
    if answer.blocked_at_mm is not None:
        headline += f" by {answer.blocker}, {lengths(field, answer.blocked_at_mm)} from the observer"
    footer = f"Range {lengths(field, answer.range_mm)}, under the {answer.rules} rule"
    if answer.profile:
        footer += f", with the eye at {lines.eye_m:g} m and the target at {lines.target_m:g} m"
    return f"{headline}\n{answer.explanation}\n{footer}."
