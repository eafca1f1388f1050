"""The RPG's sounds and its two tunes."""

from pathlib import Path

from music import perform
from scores import Score
from sounds import run, together
from synth import PULSE, SINE, SQUARE, TRIANGLE, noise, normalise, save_ogg, tone

STROLL = Score(
    tempo=96,
    bars="""
        C   E5  -   G5  -   E5  D5  C5  -
        Am  A4  -   C5  E5  -   -   D5  C5
        F   A4  -   C5  -   F5  -   E5  C5
        G   D5  -   -   -   .   .   C5  D5
        C   E5  -   G5  -   C6  -   B5  G5
        F   A5  -   F5  -   C5  -   D5  E5
        G   D5  -   B4  G4  -   B4  D5  -
        C   C5  -   -   -   -   -   .   .
    """,
    bass="0-------2-------",
    arpeggio="0-2-1-2-3-2-1-2-",
    drums="....h.......h...",
    fill="....h.......h.h.",
)
SCUFFLE = Score(
    tempo=152,
    bars="""
        Am  A4  .   C5  E5  .   C5  E5  A5
        Am  G5  E5  .   C5  D5  -   E5  .
        F   F5  .   C5  A4  .   C5  F5  A5
        E   G#5 -   E5  -   B4  -   .   .
        Am  A5  .   E5  C5  .   E5  A5  C6
        Dm  A5  F5  .   D5  F5  -   A5  .
        E   B5  A5  G#5 F5  E5  D5  C5  B4
        Am  A4  -   -   .   E5  .   A4  .
    """,
    bass="0-0-2-0-3-0-2-0-",
    arpeggio="..1...2...1...3.",
    drums="k.h.s.h.k.h.s.h.",
    fill="k.h.s.h.k.s.s.ss",
)


def save(assets: Path) -> None:
    effects = {
        "select": (0.2, tone(TRIANGLE, 880, 0.05, 35)),
        "confirm": (0.3, run(TRIANGLE, "E5 A5", 0.05, 0.11)),
        "alarm": (0.45, run(PULSE, "A4 Eb5 A5 Eb6", 0.05, 0.2)),
        "hit": (0.6, together(tone(SINE, 220, 0.16, 16, 0.35), noise(300, 4500, 0.12, 28))),
        "guard": (0.4, together(tone(SQUARE, 660, 0.2, 18), tone(SINE, 1710, 0.25, 14))),
        "chime": (0.45, run(TRIANGLE, "C5 E5 G5 C6 E6", 0.07, 0.35)),
        "win": (
            0.5,
            together(run(PULSE, "C5 C5 G5 E5 C6", 0.1, 0.5), run(TRIANGLE, "C3 G3 C4", 0.2, 0.5)),
        ),
        "lose": (0.5, run(TRIANGLE, "E4 Eb4 D4 C#4", 0.22, 0.6)),
    }
    for folder in ("sounds", "music"):
        (assets / folder).mkdir(parents=True, exist_ok=True)
    for name, (peak, samples) in effects.items():
        save_ogg(normalise(samples, peak), assets / f"sounds/{name}.ogg")
    save_ogg(perform(STROLL, TRIANGLE * 1.2), assets / "music/stroll.ogg")
    save_ogg(perform(SCUFFLE, PULSE), assets / "music/scuffle.ogg")
