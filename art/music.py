"""The starter projects' tune. Writes one round of it to standard output, as a WAV file that loops with no gap."""

import io
import math
import struct
import sys
import wave
from collections.abc import Callable

RATE = 16000
# An eighth note, in samples: 120 beats a minute.
EIGHTH = RATE // 4
EIGHTHS_A_BAR = 8
PEAK = 0.6
# A voice's level at a time in seconds, for a pitch in hertz.
Voice = Callable[[float, float], float]

# A bar is its chord and eight eighths of melody. A dash holds the note before it, and a dot is a rest.
SCORE = """
C   E5 -  G5 E5 C5 -  D5 E5
Am  C5 -  A4 -  -  .  A4 C5
F   F5 -  A5 F5 C5 -  D5 E5
G   D5 -  -  -  .  G4 A4 B4
C   E5 -  G5 E5 C5 -  E5 G5
Am  A5 -  G5 E5 C5 -  A4 C5
G   D5 -  G5 -  B4 -  D5 -
C   C5 -  -  -  .  .  .  .
F   A5 -  -  G5 F5 -  C5 -
Em  G5 -  -  E5 B4 -  E5 -
Dm  F5 -  E5 D5 A4 -  D5 F5
C   E5 -  -  -  G5 -  -  .
F   A5 -  C6 A5 F5 -  G5 A5
C   G5 -  E5 -  C5 -  D5 E5
Dm  F5 -  D5 -  A4 -  C5 -
G   B4 -  D5 -  G4 .  C5 D5
"""
# The bass note, and then the three that are strummed over it.
CHORDS = {
    "C": "C3 G3 C4 E4",
    "Dm": "D3 A3 D4 F4",
    "Em": "E3 G3 B3 E4",
    "F": "F2 A3 C4 F4",
    "G": "G2 G3 B3 D4",
    "Am": "A2 A3 C4 E4",
}
SEMITONES_FROM_A = {"C": -9, "D": -7, "E": -5, "F": -4, "G": -2, "A": 0, "B": 2}
FIFTH = 1.5
ATTACK_SECONDS = 0.008
RELEASE_SECONDS = 0.12


def hertz(note: str) -> float:
    return 440 * math.pow(2, int(note[1]) - 4 + SEMITONES_FROM_A[note[0]] / 12)


def mallet(time: float, pitch: float) -> float:
    turn = math.tau * pitch * time
    return math.sin(turn) * math.exp(-3 * time) + 0.25 * math.sin(3 * turn) * math.exp(-14 * time)


def pluck(time: float, pitch: float) -> float:
    turn = math.tau * pitch * time
    return (math.sin(turn) + 0.4 * math.sin(2 * turn) + 0.15 * math.sin(3 * turn)) * math.exp(-6 * time)


def play(mix: list[float], voice: Voice, pitch: float, start: int, eighths: int, volume: float) -> None:
    """What rings on past the end is added to the beginning."""
    seconds = eighths * EIGHTH / RATE + RELEASE_SECONDS
    for index in range(int(seconds * RATE)):
        time = index / RATE
        envelope = min(1, time / ATTACK_SECONDS, (seconds - time) / RELEASE_SECONDS)
        mix[(start * EIGHTH + index) % len(mix)] += volume * envelope * voice(time, pitch)


def perform() -> list[float]:
    bars = [line.split() for line in SCORE.strip().splitlines()]
    mix = [0.0] * (len(bars) * EIGHTHS_A_BAR * EIGHTH)
    for number, (chord, *melody) in enumerate(bars):
        start = number * EIGHTHS_A_BAR
        bass, *strum = map(hertz, CHORDS[chord].split())
        play(mix, pluck, bass, start, 3, 0.9)
        play(mix, pluck, bass * FIFTH, start + 4, 3, 0.7)
        for pitch in strum:
            play(mix, pluck, pitch, start + 2, 1, 0.2)
            play(mix, pluck, pitch, start + 6, 1, 0.2)
        for step, note in enumerate(melody):
            if note in ("-", "."):
                continue
            eighths = 1
            while melody[step + eighths : step + eighths + 1] == ["-"]:
                eighths += 1
            play(mix, mallet, hertz(note), start + step, eighths, 0.8)
    return mix


def main() -> None:
    mix = perform()
    gain = PEAK * 32767 / max(map(abs, mix))
    buffer = io.BytesIO()
    with wave.open(buffer, "wb") as out:
        out.setnchannels(1)
        out.setsampwidth(2)
        out.setframerate(RATE)
        out.writeframes(struct.pack(f"<{len(mix)}h", *(round(level * gain) for level in mix)))
    sys.stdout.buffer.write(buffer.getvalue())


if __name__ == "__main__":
    main()
