"""The three tunes.

A line is one bar: its chord, then eight eighth notes of melody, where `-` holds and `.` rests.
Accompaniment patterns are a bar of sixteenths. Their digits pick the chord's root, third, fifth
and octave (0-3); drums are kick, snare and hat.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Score:
    tempo: int
    bars: str
    bass: str
    arpeggio: str
    drums: str
    fill: str  # replaces the drums in every fourth bar


TITLE = Score(
    tempo=104,
    bars="""
        F   A4  -   C5  F5  -   G5  A5  -
        C   G5  -   -   E5  C5  -   -   .
        Dm  D5  -   F5  A5  -   Bb5 A5  F5
        Bb  D5  -   -   -   -   .   D5  E5
        F   F5  -   A5  C6  -   A5  F5  -
        Gm  G5  -   Bb5 D6  -   C6  Bb5 -
        Bb  A5  -   F5  D5  -   F5  A5  -
        C   G5  -   -   -   -   .   F5  G5
        Dm  A5  -   -   D6  C6  -   A5  -
        Bb  Bb5 -   A5  F5  D5  -   F5  -
        C   G5  -   E5  C5  -   D5  E5  G5
        F   F5  -   -   -   -   -   .   .
    """,
    bass="0-----2-3---2---",
    arpeggio="0-2-3-1-2-3-2-1-",
    drums="k...h...s...h..h",
    fill="k...h...s...k.s.",
)
GRASS = Score(
    tempo=138,
    bars="""
        G   D5  G5  .   A5  B5  -   G5  D5
        C   E5  G5  .   E5  C6  -   B5  A5
        G   B5  -   G5  D5  .   G5  B5  G5
        D   A5  -   -   F#5 D5  -   .   .
        G   D5  G5  .   A5  B5  -   D6  B5
        C   C6  E6  .   C6  G5  -   A5  B5
        D   A5  -   F#5 D5  .   E5  F#5 A5
        G   G5  -   -   -   .   .   G5  F#5
        Em  E5  -   -   G5  B5  -   A5  G5
        Bm  F#5 -   -   D5  B4  -   D5  -
        C   E5  -   G5  C6  -   B5  A5  G5
        G   B5  -   -   -   G5  -   .   G5
        Am  A5  -   C6  E6  -   D6  C6  A5
        Em  B5  -   G5  E5  -   G5  B5  -
        C   C6  B5  A5  G5  E5  -   G5  -
        D   A5  -   F#5 -   D5  -   .   .
    """,
    bass="0--.2-.03--.2-..",
    arpeggio="..12..23..12..32",
    drums="k.h.s.h.k.k.s.h.",
    fill="k.h.s.h.k.s.s.ss",
)
VOLCANO = Score(
    tempo=144,
    bars="""
        Dm  D5  -   -   A4  D5  E5  F5  -
        Dm  E5  D5  -   A4  -   -   .   A4
        Bb  Bb4 -   -   D5  F5  -   G5  F5
        A   E5  -   -   C#5 A4  -   .   .
        Dm  D5  -   -   A4  D5  F5  A5  -
        Gm  Bb5 A5  -   G5  -   -   D5  G5
        Eb  G5  -   Eb5 Bb4 -   Eb5 G5  F5
        A   E5  -   -   -   .   A4  C#5 E5
        Gm  G5  -   -   Bb5 D6  -   C6  Bb5
        Dm  A5  -   -   F5  D5  -   F5  A5
        Bb  Bb5 -   A5  Bb5 -   F5  D5  F5
        C   G5  -   -   E5  C5  -   E5  G5
        Dm  A5  -   D6  -   C6  A5  F5  A5
        Bb  Bb5 -   F5  -   D5  F5  Bb5 -
        Eb  G5  -   Bb5 G5  Eb5 -   G5  -
        A   A5  -   E5  -   C#5 -   A4  .
    """,
    bass="0-0-3-0-0-0-3-2-",
    arpeggio="0230230230230212",
    drums="k.h.s.hk.hk.s.h.",
    fill="k.h.s.hk.sk.ssss",
)
