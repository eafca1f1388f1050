"""The party game's font, sounds and tunes. Its pictures are SVG files, written by hand."""

from pathlib import Path

import numpy as np

import round_font
from music import perform
from scores import Score
from sounds import run, together
from synth import HARMONICS, SINE, TRIANGLE, mix, noise, normalise, save_ogg, tone

ASSETS = Path(__file__).resolve().parents[2] / "examples/party/assets"
BELL = np.isin(HARMONICS, (1, 2, 4)) / HARMONICS**1.3

AURORA = Score(
    tempo=92,
    bars="""
        D   F#5 -   A5  -   E5  F#5 D5  -
        Bm  B4  -   D5  F#5 -   -   E5  D5
        G   B4  -   D5  -   G5  -   F#5 D5
        A   E5  -   -   -   .   .   D5  E5
        D   F#5 -   A5  -   D6  -   C#6 A5
        G   B5  -   G5  -   D5  -   E5  F#5
        A   E5  -   C#5 A4  -   C#5 E5  -
        D   D5  -   -   -   -   -   .   .
    """,
    bass="0-------2-----3-",
    arpeggio="0.2.3.1.2.3.2.1.",
    drums="....h.......h...",
    fill="....h.......h.h.",
)
WADDLE = Score(
    tempo=144,
    bars="""
        Em  E5  .   G5  .   B5  A5  G5  .
        C   E5  G5  .   E5  C5  -   D5  .
        G   D5  .   G5  .   B5  .   D6  B5
        D   A5  -   F#5 D5  .   F#5 A5  .
        Em  E5  .   G5  .   B5  A5  G5  .
        C   C6  B5  .   G5  E5  -   G5  .
        Am  A5  .   E5  C5  .   E5  A5  C6
        B   B5  -   F#5 D#5 B4  -   .   .
        C   G5  -   -   E5  G5  -   C6  -
        D   A5  -   -   F#5 A5  -   D6  -
        G   B5  D6  B5  G5  .   D5  G5  B5
        Em  G5  -   E5  -   .   B4  E5  G5
        Am  A5  -   C6  -   E6  D6  C6  A5
        C   G5  -   E5  G5  C6  -   B5  A5
        B   F#5 .   B5  .   A5  G5  F#5 D#5
        Em  E5  -   B4  -   E5  .   .   .
    """,
    bass="0--0--2-0--3--2-",
    arpeggio="..1...2...3...2.",
    drums="k.h.s.hkk.h.s.h.",
    fill="k.h.s.hkk.s.s.ss",
)


def save() -> None:
    bubbles = mix(
        *((0.1 + i * 0.07, tone(SINE, 380 + i * 130 % 310, 0.07, 25, 1.8)) for i in range(6))
    )
    effects = {
        "select": (0.2, tone(SINE, 990, 0.05, 35)),
        "confirm": (0.35, run(BELL, "A5 D6", 0.06, 0.2)),
        "bump": (0.7, together(tone(SINE, 260, 0.14, 20, 0.4), noise(200, 1800, 0.05, 60) * 0.5)),
        "boing": (0.5, tone(TRIANGLE, 190, 0.28, 9, 2.6, vibrato=0.06)),
        "dash": (0.35, together(noise(1500, 7000, 0.25, 11), tone(SINE, 330, 0.15, 16, 2) * 0.5)),
        "crack": (0.2, mix(*((i * 0.035, noise(900, 5000 + i, 0.05, 70)) for i in range(4)))),
        "splash": (0.6, together(noise(250, 5200, 0.7, 6), bubbles * 0.5)),
        "pop": (0.8, together(noise(60, 1500, 0.5, 9), tone(SINE, 130, 0.4, 8, 0.3))),
        "gulp": (0.45, run(BELL, "D5 F#5 A5 D6", 0.05, 0.25)),
        "win": (
            0.5,
            together(run(BELL, "D5 F#5 A5 F#5 D6", 0.1, 0.7), run(TRIANGLE, "D3 A3 D4", 0.2, 0.7)),
        ),
    }
    for folder in ("sounds", "music"):
        (ASSETS / folder).mkdir(parents=True, exist_ok=True)
    for name, (peak, samples) in effects.items():
        save_ogg(normalise(samples, peak), ASSETS / f"sounds/{name}.ogg")
    save_ogg(perform(AURORA, BELL * 0.8), ASSETS / "music/aurora.ogg")
    save_ogg(perform(WADDLE, BELL * 0.9), ASSETS / "music/waddle.ogg")
    round_font.save(ASSETS / "round.ttf")
