"""Put the figures that `make bench` last measured into docs/reference/performance.md, and draw its chart.

A workload that has left no figures in build/bench/figures keeps those that the page has.
"""

import re
import sys
from dataclasses import dataclass
from html import escape
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
FIGURES = ROOT / "build" / "bench" / "figures"
PAGE = ROOT / "docs" / "reference" / "performance.md"
CHART = ROOT / "docs" / "reference" / "performance.svg"
COLORS = {"Lathe": "#d9730d", "LÖVE": "#7d8ca3", "Godot": "#b4bdcc"}


@dataclass
class Spread:
    median: float
    least: float
    most: float


@dataclass
class Race:
    what: str
    rival: str
    target: float
    times: dict[str, Spread]  # In milliseconds, of the engines that ran.


def number(value: float) -> str:
    """Three significant digits, or all of a larger whole number."""
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"


def amount(value: float, unit: str) -> str:
    return number(value) + {"times": "×", "%": "%", "": ""}.get(unit, f" {unit}")


def marked(text: str, is_met: bool) -> str:
    return text if is_met else f"**{text}**"


def table(rows: list[list[str]]) -> str:
    ruled = [rows[0], ["---"] * len(rows[0]), *rows[1:]]
    return "".join(f"| {' | '.join(row)} |\n" for row in ruled)


def figure_row(what: str, value: str, unit: str, most: str, *spread: str) -> list[str]:
    worst = float(spread[1] if spread else value)
    measured = marked(amount(float(value), unit), not most or worst <= float(most))
    if spread:
        measured += f" ({number(float(spread[0]))} to {number(worst)})"
    return [re.sub("^ +", "&emsp;", what), measured, amount(float(most), unit) if most else ""]


def read_race(what: str, rival: str, target: str, *engines: str) -> Race:
    times = {name: Spread(*map(float, rest)) for name, *rest in map(str.split, engines)}
    return Race(what, rival, float(target), times)


def race_row(race: Race) -> list[str]:
    times = [
        f"{amount(ms.median, 'ms')} ({number(ms.least)} to {number(ms.most)})" if ms else ""
        for ms in map(race.times.get, COLORS)
    ]
    own, rival = race.times["Lathe"], race.times.get(race.rival)
    speed = ""
    if rival:
        text = f"{number(rival.median / own.median)}× {race.rival}'s"
        speed = marked(text, rival.least / own.most >= race.target)
    return [race.what, *times, speed, amount(race.target, "times")]


def chart(races: list[Race]) -> str:
    width, left, longest, pitch = 720, 76, 540, 22
    shapes, y = [], 36
    shapes.append(
        f'<text x="20" y="{y}" fill="#5b6575">Shorter is faster. Each workload has its own scale.'
        "</text>"
    )
    for race in races:
        y += 36
        title = escape(race.what[0].upper() + race.what[1:])
        shapes.append(f'<text x="20" y="{y}" font-weight="bold">{title}</text>')
        medians = {name: time.median for name, time in race.times.items()}
        for name, ms in medians.items():
            y += pitch
            length = max(longest * ms / max(medians.values()), 2)
            shapes += [
                f'<text x="20" y="{y}">{name}</text>',
                f'<rect x="{left}" y="{y - 13}" width="{length:.1f}" height="16" '
                f'fill="{COLORS[name]}"/>',
                f'<text x="{left + length + 8:.1f}" y="{y}">{amount(ms, "ms")}</text>',
            ]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{y + 24}" '
        'font-family="sans-serif" font-size="14" fill="#1d2433">\n'
        '<rect width="100%" height="100%" rx="8" fill="#ffffff"/>\n'
        + "\n".join(shapes)
        + "\n</svg>\n"
    )


def section(match: re.Match[str]) -> str:
    source = FIGURES / f"{match['workload']}.tsv"
    if not source.exists():
        return match[0]
    lines = [line.split("\t") for line in source.read_text(encoding="utf-8").splitlines()]
    races = [read_race(*line[1:]) for line in lines if line[0] == "race"]
    figures = [figure_row(*line[1:]) for line in lines if line[0] == "figure"]
    tables = [table([["Figure", "Measured", "At most"], *figures])]
    if races:
        head = ["Workload", *COLORS, "Lathe's speed", "At least"]
        tables.insert(0, table([head, *map(race_row, races)]))
        CHART.write_text(chart(races), encoding="utf-8")
    return f"<!-- figures: {match['workload']} -->\n" + "\n".join(tables) + "<!-- end -->"


def main() -> None:
    if not any(FIGURES.glob("*.tsv")):
        sys.exit("error: there are no figures in build/bench/figures; run `make bench` first")
    pattern = r"<!-- figures: (?P<workload>\w+) -->.*?<!-- end -->"
    page = re.sub(pattern, section, PAGE.read_text(encoding="utf-8"), flags=re.S)
    PAGE.write_text(page, encoding="utf-8")


if __name__ == "__main__":
    main()
