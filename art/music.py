"""Writes one round of a tune from tunes.py to standard output, as a WAV file that loops with no gap."""

import argparse
import io
import math
import struct
import sys
import wave
from dataclasses import dataclass

from instruments import Instrument
from tunes import CHORDS, TUNES, Line, Tune

RATE = 16000
BYTES_A_SAMPLE = 2
FULL_SCALE = 32767
SECONDS_A_MINUTE = 60
EIGHTHS_A_BEAT = 2

HOLD = "-"
REST = "."

# Every pitch is reckoned from the note A4.
TUNING_HERTZ = 440
TUNING_OCTAVE = 4
SEMITONES_AN_OCTAVE = 12
SEMITONES_FROM_A = {"C": -9, "D": -7, "E": -5, "F": -4, "G": -2, "A": 0, "B": 2}
ACCIDENTALS = {"": 0, "#": 1, "b": -1}
FIFTH = 1.5
OCTAVE = 2


@dataclass(frozen=True)
class Note:
    """A note's start and end count eighths from the start of the tune."""

    instrument: Instrument
    volume: float
    pitch: float
    start: int
    end: int


def hertz(name: str) -> float:
    """Gives the pitch of a note such as C5, F#4 or Bb3."""
    letter, accidental, octave = name[0], name[1:-1], int(name[-1])
    semitones = SEMITONES_FROM_A[letter] + ACCIDENTALS[accidental]
    return TUNING_HERTZ * math.pow(OCTAVE, octave - TUNING_OCTAVE + semitones / SEMITONES_AN_OCTAVE)


def pitches(step: str, chord: str) -> list[float]:
    """Gives the pitches of a step, which is either a place in the chord or the name of a note."""
    root, low, middle, high = map(hertz, CHORDS[chord].split())
    places = {
        "R": [root],
        "F": [root * FIFTH],
        "O": [root * OCTAVE],
        "1": [low],
        "2": [middle],
        "3": [high],
        "S": [low, middle, high],
        # A drum ignores its pitch, so any will do.
        "X": [root],
    }
    if step in places:
        return places[step]
    return [hertz(step)]


def read_bar(tune: Tune, line: Line, steps: list[str], chord: str, bar_start: int) -> list[Note]:
    if len(steps) != tune.eighths_a_bar:
        sys.exit(f"music.py: the bar '{' '.join(steps)}' has {len(steps)} steps, and needs {tune.eighths_a_bar}")
    notes = []
    for start, step in enumerate(steps):
        if step in (HOLD, REST):
            continue
        end = start + 1
        while end < len(steps) and steps[end] == HOLD:
            end += 1
        for pitch in pitches(step, chord):
            notes.append(Note(line.instrument, line.volume, pitch, bar_start + start, bar_start + end))
    return notes


def read_tune(tune: Tune) -> tuple[list[Note], int]:
    """Gives all the tune's notes, and its length in eighths."""
    notes = []
    eighths = 0
    for part in tune.parts:
        for bar in part.melody.steps.strip().splitlines():
            chord, *melody = bar.split()
            for line in part.backing:
                notes += read_bar(tune, line, line.steps.split(), chord, eighths)
            notes += read_bar(tune, part.melody, melody, chord, eighths)
            eighths += tune.eighths_a_bar
    return notes, eighths


def sample_at(tune: Tune, eighth: int) -> int:
    """Gives the number of the sample on which an eighth starts."""
    is_off_beat = eighth % EIGHTHS_A_BEAT != 0
    delay = tune.swing if is_off_beat else 0
    beats = (eighth + delay) / EIGHTHS_A_BEAT
    return round(beats * SECONDS_A_MINUTE / tune.beats_a_minute * RATE)


def play(mix: list[float], tune: Tune, note: Note) -> None:
    """What rings on past the end is added to the beginning, so that the loop has no seam."""
    instrument = note.instrument
    first = sample_at(tune, note.start)
    seconds = (sample_at(tune, note.end) - first) / RATE + instrument.release_seconds
    for index in range(int(seconds * RATE)):
        time = index / RATE
        envelope = min(1, time / instrument.attack_seconds, (seconds - time) / instrument.release_seconds)
        mix[(first + index) % len(mix)] += note.volume * envelope * instrument.level(time, note.pitch)


def add_echo(mix: list[float], tune: Tune) -> None:
    """The echo of the end is added to the beginning too."""
    if tune.echo is None:
        return
    # The repeats are taken from a copy, or they would have echoes of their own.
    dry = mix.copy()
    for repeat in range(1, tune.echo.repeats + 1):
        delay = sample_at(tune, repeat * tune.echo.eighths)
        volume = tune.echo.level**repeat
        for index, level in enumerate(dry):
            mix[(index + delay) % len(mix)] += volume * level


def perform(tune: Tune) -> list[float]:
    notes, eighths = read_tune(tune)
    mix = [0.0] * sample_at(tune, eighths)
    for note in notes:
        play(mix, tune, note)
    add_echo(mix, tune)
    return mix


def to_wav(mix: list[float], peak: float) -> bytes:
    gain = peak * FULL_SCALE / max(map(abs, mix))
    samples = [round(level * gain) for level in mix]
    buffer = io.BytesIO()
    with wave.open(buffer, "wb") as out:
        out.setnchannels(1)
        out.setsampwidth(BYTES_A_SAMPLE)
        out.setframerate(RATE)
        out.writeframes(struct.pack(f"<{len(samples)}h", *samples))
    return buffer.getvalue()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", choices=TUNES, help="the tune to play")
    tune = TUNES[parser.parse_args().name]
    sys.stdout.buffer.write(to_wav(perform(tune), tune.peak))


if __name__ == "__main__":
    main()
