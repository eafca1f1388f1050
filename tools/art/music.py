"""Perform the scores as seamless loops: lead with echo, arpeggio, bass and drums."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

import numpy as np

from scores import GRASS, TITLE, VOLCANO, Score
from synth import BASS, PULSE, RATE, SINE, SQUARE, THIN, Samples, mix, noise, normalise, pitch, tone

Event = tuple[float, Samples]

DRUMS = {
    "k": tone(SINE, 150, 0.11, 18, glide=0.3) * 0.9,
    "s": mix((0, noise(900, 6000, 0.12, 26) * 0.7), (0, tone(SINE, 210, 0.07, 30, 0.7) * 0.4)),
    "h": noise(5000, 8000, 0.04, 70) * 0.25,
}


def held(steps: Sequence[str]) -> Iterator[tuple[int, int, str]]:
    """The start, length and name of every note in a pattern."""
    for start, name in enumerate(steps):
        if name not in "-.":
            yield start, 1 + len(list(takewhile("-".__eq__, steps[start + 1 :]))), name


def chord_tones(chord: str) -> list[float]:
    """Root, third, fifth and octave, with the root in the octave from F2 up."""
    root = pitch(chord.removesuffix("m") + "2")
    root *= 2 if root < pitch("F2") else 1
    third = 3 if chord.endswith("m") else 4
    return [root * 2 ** (semitones / 12) for semitones in (0, third, 7, 12)]


def play_bar(score: Score, line: str, drums: str, lead: Samples) -> Iterator[Event]:
    step = 15 / score.tempo
    chord, *melody = line.split()
    tones = chord_tones(chord)
    for start, length, name in held(melody):
        note = tone(lead, pitch(name), length * 2 * step - 0.01, 1.8, vibrato=0.007)
        yield start * 2 * step, note * 0.6
        yield (start * 2 + 3) * step, note * 0.13
    for start, length, name in held(score.arpeggio):
        yield start * step, tone(THIN, tones[int(name)] * 2, (length + 0.5) * step, 7) * 0.24
    for start, length, name in held(score.bass):
        yield start * step, tone(BASS, tones[int(name)], length * step, 2) * 0.45
    for start, _, name in held(drums):
        yield start * step, DRUMS[name]


def perform(score: Score, lead: Samples) -> Samples:
    lines = score.bars.strip().splitlines()
    bar = 240 / score.tempo
    events = [
        (index * bar + start, samples)
        for index, line in enumerate(lines)
        for start, samples in play_bar(
            score, line, score.fill if index % 4 == 3 else score.drums, lead
        )
    ]
    length = round(len(lines) * bar * RATE)
    take = mix(*events)
    # Whatever rings past the last bar belongs at the start of the next lap.
    loop = np.pad(take, (0, 2 * length - len(take))).reshape(2, length).sum(axis=0)
    return normalise(loop, 0.75)


def build() -> dict[str, Samples]:
    return {
        "title": perform(TITLE, SQUARE * 0.8),
        "grass": perform(GRASS, PULSE),
        "volcano": perform(VOLCANO, (SQUARE + PULSE) / 2),
    }
