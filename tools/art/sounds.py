"""The sound effects."""

from synth import PULSE, SINE, SQUARE, TRIANGLE, Samples, mix, noise, normalise, pitch, tone


def run(timbre: Samples, notes: str, step: float, ring: float) -> Samples:
    """Notes `step` seconds apart; the last one rings for `ring` seconds."""
    *lead_in, last = map(pitch, notes.split())
    parts = [(i * step, tone(timbre, hertz, step + 0.015, 6)) for i, hertz in enumerate(lead_in)]
    return mix(*parts, (len(lead_in) * step, tone(timbre, last, ring, 3 / ring, vibrato=0.006)))


def together(*sounds: Samples) -> Samples:
    return mix(*((0, sound) for sound in sounds))


def build() -> dict[str, Samples]:
    rubble = [(i * 0.045, noise(90, 2400 - i * 400, 0.09, 28) * 0.8**i) for i in range(5)]
    effects = {
        "jump": (0.35, tone(SQUARE, 290, 0.13, 10, glide=2.4)),
        "land": (0.35, together(tone(SINE, 170, 0.07, 30, 0.5), noise(150, 1400, 0.06, 50) / 2)),
        "coin": (0.35, run(SQUARE, "D6 G6 D7", 0.035, 0.14)),
        "star": (0.45, run(PULSE, "G5 B5 D6 A6 B6", 0.04, 0.17)),
        "hurt": (0.55, together(tone(PULSE, 520, 0.2, 8, 0.3), noise(300, 3500, 0.1, 25) / 2)),
        "lose_life": (0.5, run(PULSE, "A5 F5 D5 Bb4 A4", 0.07, 0.22)),
        "extra_life": (0.45, run(SQUARE, "F5 A5 C6 A5 D6 F6", 0.052, 0.2)),
        "bounce": (0.55, together(tone(TRIANGLE, 150, 0.2, 7, 4.5), tone(PULSE, 150, 0.1, 25, 2))),
        "checkpoint": (
            0.45,
            together(run(PULSE, "D5 G5 B5", 0.07, 0.22), run(TRIANGLE, "B4 D5 G5", 0.07, 0.22)),
        ),
        "crumble": (0.45, mix(*rubble)),
        "win": (
            0.6,
            together(
                run(PULSE, "G4 C5 E5 D5 G5 B5 C6", 0.08, 0.42),
                run(SQUARE, "E4 G4 C5 B4 D5 G5 E5", 0.08, 0.42) / 2,
                run(TRIANGLE, "C3 G3 C3", 0.24, 0.42),
            ),
        ),
        "game_over": (
            0.55,
            together(
                run(SQUARE, "E5 C5 B4 A4", 0.15, 0.42), run(TRIANGLE, "A3 F3 E3 A2", 0.15, 0.42)
            ),
        ),
        "select": (0.25, tone(SQUARE, pitch("A5"), 0.05, 35)),
        "confirm": (0.35, run(SQUARE, "G5 D6", 0.05, 0.11)),
    }
    return {name: normalise(samples, peak) for name, (peak, samples) in effects.items()}
