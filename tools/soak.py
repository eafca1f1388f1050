#!/usr/bin/env python3
"""Plays copies of the example games headless, with random input, reloads, rewinds and `why`.

Fails on a fault, a refused command, a wrong answer or an early exit, and if resident memory grows by more than the
rewind history does.
"""

import argparse
import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
MINUTE = 3600  # Steps.
MOST_GROWTH = 4.0  # Megabytes in an hour.
WARM_UP = 20  # Minutes, in which every scene and asset comes to be loaded.
MOVES = ["left", "right", "right", "up", "down", "accept"]
GAMES = {
    "platformer": (MOVES + ["jump", "jump", "run"], "levels/*.toml"),
    "party": (MOVES[:-1] + ["dash"], "scenes/*.xml"),
    "rpg": (MOVES + ["accept"], "data/scenes/*.*json"),
}

# Joins every scene. Each version has another layout, so that a reload has to migrate it.
SCRIPT = """#include <lathe.h>
typedef struct {{ LtScript script; int padding[{size}]; int steps; }} Soak;
static void soak_update(Soak *self, float dt) {{ self->steps += {version}; }}
LT_SCRIPT(Soak, .update = soak_update);
static int joins;
static const char *join(const char *const *words) {{
    lt_node_add_script(lt_node_spawn(NULL, "Node"), Soak);
    joins++;
    return NULL;
}}
LT_COMMAND(soak, .run = join);
void lt_quit(void) {{}} // Random input would choose that from a menu.
"""


class Game:
    def __init__(self, lathe: Path, folder: Path) -> None:
        self.log = folder.with_suffix(".log")
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                [lathe, "run", folder, "--headless", "--paused", "--live", "--json"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
                env={**os.environ, "XDG_DATA_HOME": str(folder.parent)},
            )
        self.events: Counter[str] = Counter()
        self.joins = 0

    def fail(self, why: str) -> None:
        self.process.kill()
        sys.exit(f"error: {why}\n{self.log.read_text()[-2000:]}")

    def ask(self, line: str, allowed: str = "\0") -> Any:
        assert self.process.stdin and self.process.stdout
        print(line, file=self.process.stdin, flush=True)
        for text in self.process.stdout:
            said = json.loads(text)
            if said.get("event") in ("fault", "build_failed"):
                self.fail(f"`{line}` met {text}")
            if "ok" in said:
                if not said["ok"] and allowed not in said["error"]:
                    self.fail(f"`{line}` was refused: {said['error']}")
                self.events[line.split()[0]] += said["ok"]
                return said.get("value")
            self.events[said["event"]] += 1
        self.fail(f"the game ended in `{line}`, with status {self.process.wait()}")

    def megabytes(self) -> float:
        pages = int(Path(f"/proc/{self.process.pid}/statm").read_text().split()[1])
        return pages * os.sysconf("SC_PAGE_SIZE") / 1e6

    def stop(self) -> None:
        self.process.communicate()
        if self.process.returncode:
            self.fail(f"the game ended with status {self.process.returncode}")


def play_minute(game: Game, actions: list[str], dice: random.Random) -> None:
    left = MINUTE
    while left > 0:
        held = dice.sample(actions, dice.randint(0, 3))
        steps = dice.randint(1, 45)
        for action in held:
            game.ask(f"press {action}")
        game.ask(f"step {steps}")
        for action in held:
            game.ask(f"release {action}")
        left -= steps
        if dice.random() < 0.02:
            back = dice.randint(1, 300)
            now = game.ask("game.step")
            game.ask(f"rewind {back}", allowed="history")
            left += now - game.ask("game.step")


def ask_why(game: Game, joined_at: int) -> None:
    """The answer lies a minute back, behind rewinds and a reload, unless a rewind has undone it."""
    before = game.ask("hash")
    if game.ask("globals.joins") == game.joins:
        answer = game.ask("why globals.joins")
        if (answer["step"], answer["function"], answer["to"]) != (joined_at, "join", game.joins):
            game.fail(f"`why` gave {answer}, and not step {joined_at}")
    if game.ask("nodes().length > 1"):
        game.ask("why nodes()[nodes().length - 1].position")
    if game.ask("hash") != before:
        game.fail("`why` has changed the game")


def soak(name: str, folder: Path, options: argparse.Namespace) -> bool:
    actions, pattern = GAMES[name]
    shutil.copytree(ROOT / "examples" / name, folder, ignore=shutil.ignore_patterns(".lathe"))
    scenes = sorted(path.stem for path in folder.glob(pattern))
    script = folder / "scripts/soak.c"
    script.write_text(SCRIPT.format(size=1, version=0))
    dice, started = random.Random(options.seed), time.monotonic()
    sizes: list[float] = []
    game = Game(options.lathe, folder)
    minute = 0
    while len(sizes) <= options.minutes:
        minute += 1
        game.ask(f"load {dice.choice(scenes)}")
        game.ask("step")
        game.ask("soak")
        joined_at, game.joins = game.ask("[game.step, globals.joins]")
        play_minute(game, actions, dice)
        script.write_text(SCRIPT.format(size=1 + minute % 7, version=minute))
        game.ask("reload")
        ask_why(game, joined_at)
        history = game.ask("@memory")["history"] / 1e6
        if minute >= WARM_UP:
            sizes.append(game.megabytes() - history)
        if minute == 1 or minute % 10 == 0:
            print(
                f"{name}: minute {minute:3}: {game.megabytes():6.1f} MB resident, "
                f"{history:5.1f} MB of it history",
                flush=True,
            )
    steps = game.ask("game.step")
    game.stop()
    growth = sizes[-1] - sizes[0]
    print(
        f"{name}: {steps} steps, {game.events['reloaded']} reloads, {game.events['rewind']} "
        f"rewinds and {game.events['why']} whys in {time.monotonic() - started:.0f} s; the last {options.minutes} minutes added "
        f"{growth:.1f} MB besides the history"
    )
    return growth <= MOST_GROWTH * (len(sizes) - 1) / 60


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", action="append", choices=list(GAMES))
    parser.add_argument("--minutes", type=int, default=60, help="of game time, after the warm-up")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--lathe", type=Path, default=ROOT / "build/bin/lathe")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        flat = [soak(name, Path(scratch, name), options) for name in options.game or GAMES]
    return 0 if all(flat) else 1


if __name__ == "__main__":
    sys.exit(main())
