"""A small band-limited chip synthesiser, and the writers for its output."""

import subprocess
import wave
from pathlib import Path
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

RATE = 22050
Samples: TypeAlias = NDArray[np.float64]

HARMONICS = np.arange(1, 25)
SQUARE = np.sin(np.pi * HARMONICS / 2) / HARMONICS
PULSE = np.sin(np.pi * HARMONICS / 4) / HARMONICS
THIN = np.sin(np.pi * HARMONICS / 8) / HARMONICS * 1.4
TRIANGLE = HARMONICS % 2 / HARMONICS**2.0
BASS = TRIANGLE + 0.3 * PULSE
SINE = (HARMONICS == 1) * 1.0


def pitch(note: str) -> float:
    """The frequency of a note such as C4, F#5 or Bb3."""
    semitone = "C.D.EF.G.A.B".index(note[0]) + note.count("#") - note.count("b")
    return float(440 * 2 ** (int(note[-1]) - 4 + (semitone - 9) / 12))


def clock(seconds: float) -> Samples:
    return np.arange(round(seconds * RATE), dtype=float) / RATE


def envelope(time: Samples, decay: float) -> Samples:
    """Exponential decay, ramped from and to silence so that nothing clicks."""
    level: Samples = np.exp(-time * decay) * np.minimum(time / 0.003, 1)
    level *= np.minimum((time[-1] - time) / 0.02, 1)
    return level


def tone(
    timbre: Samples,
    frequency: float,
    seconds: float,
    decay: float,
    glide: float = 1,
    vibrato: float = 0,
) -> Samples:
    """One note, whose frequency is multiplied by `glide` over its length."""
    time = clock(seconds)
    waver = vibrato * np.sin(2 * np.pi * 6 * time) * np.clip(time * 5 - 0.6, 0, 1)
    hertz = frequency * glide ** (time / seconds) * (1 + waver)
    phase = 2 * np.pi * np.cumsum(hertz) / RATE
    rolloff = np.clip(1 - np.outer(HARMONICS, hertz) / 8000, 0, 1)
    partials = timbre[:, None] * rolloff * np.cos(np.outer(HARMONICS, phase))
    samples: Samples = partials.sum(axis=0) * envelope(time, decay)
    return samples


def noise(low: float, high: float, seconds: float, decay: float) -> Samples:
    """A burst of noise between two frequencies."""
    time = clock(seconds)
    spectrum = np.fft.rfft(np.random.RandomState(int(high)).uniform(-1, 1, len(time)))
    hertz = np.fft.rfftfreq(len(time), 1 / RATE)
    band = np.fft.irfft(spectrum * (hertz > low) * (hertz < high), len(time))
    samples: Samples = band / abs(band).max() * envelope(time, decay)
    return samples


def mix(*parts: tuple[float, Samples]) -> Samples:
    """Sum sounds, each starting at its time in seconds."""
    placed = [(round(start * RATE), samples) for start, samples in parts]
    total = np.zeros(max(start + len(samples) for start, samples in placed))
    for start, samples in placed:
        total[start : start + len(samples)] += samples
    return total


def normalise(samples: Samples, peak: float) -> Samples:
    return samples * (peak / float(abs(samples).max()))


def pcm(samples: Samples) -> bytes:
    return bytes(np.round(samples * 32767).astype("<i2").data)


def save_wav(samples: Samples, path: Path) -> None:
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, len(samples), "NONE", ""))
        file.writeframes(pcm(samples))


def save_ogg(samples: Samples, path: Path) -> None:
    options = f"--quiet --raw --raw-chan=1 --raw-rate={RATE} --quality=1 --serial=1".split()
    subprocess.run(["oggenc", *options, "-o", str(path), "-"], input=pcm(samples), check=True)
