"""The scores of the tunes, which music.py plays.

A row of a score is a bar: its chord, and then one step of melody for each eighth note. A dash holds the note before
it, and a dot is a rest.

A backing is one bar that is played under every bar of its part, so it names its notes by their place in the chord:

    R      the root, which is the bass note
    F, O   the fifth and the octave above the root
    1 2 3  one of the three upper notes
    S      all three, strummed
    X      a hit on a drum

All five tunes of Burrow have the rabbit's motif, which hops up twice and dives. It is the notes 1 3 6 5 2 3 of the
scale, and each tune opens with it.
"""

from dataclasses import dataclass

from instruments import BELL, FLUTE, HARP, HORN, HUM, KICK, MALLET, PLUCK, REED, SHAKER, SNARE, TWANG, Instrument


@dataclass(frozen=True)
class Line:
    """What one instrument plays. A melody's steps are a score, and a backing's are one bar."""

    instrument: Instrument
    volume: float
    steps: str


@dataclass(frozen=True)
class Part:
    """A stretch of a tune in which the instruments and the backing stay the same."""

    melody: Line
    backing: list[Line]


@dataclass(frozen=True)
class Echo:
    eighths: int
    # Each repeat is this fraction as loud as the one before.
    level: float
    repeats: int


@dataclass(frozen=True)
class Tune:
    beats_a_minute: int
    # The loudest sample is this fraction of full scale. It is set so that all the tunes are as loud on average.
    peak: float
    parts: list[Part]
    eighths_a_bar: int = 8
    # Every second eighth comes late by this fraction of an eighth, which makes a tune bounce.
    swing: float = 0
    echo: Echo | None = None


# A chord is its root, and then the three notes that are played over it.
CHORDS = {
    "C": "C3 G3 C4 E4",
    "Cm": "C3 G3 C4 Eb4",
    "Db": "Db3 Ab3 Db4 F4",
    "D": "D3 A3 D4 F#4",
    "D7": "D3 A3 C4 F#4",
    "Dm": "D3 A3 D4 F4",
    "Eb": "Eb3 G3 Bb3 Eb4",
    "E": "E2 G#3 B3 E4",
    "Em": "E3 G3 B3 E4",
    "F": "F2 A3 C4 F4",
    "Fm": "F2 Ab3 C4 F4",
    "G": "G2 G3 B3 D4",
    "Gm": "G2 G3 Bb3 D4",
    "Ab": "Ab2 Ab3 C4 Eb4",
    "A": "A2 A3 C#4 E4",
    "Am": "A2 A3 C4 E4",
    "Bb": "Bb2 Bb3 D4 F4",
    "Bm": "B2 F#3 B3 D4",
}

# The starter projects' tune is in C major.
STARTER_SCORE = """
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
STARTER = Tune(
    beats_a_minute=120,
    peak=0.6,
    parts=[
        Part(
            melody=Line(MALLET, volume=0.8, steps=STARTER_SCORE),
            backing=[
                Line(PLUCK, volume=0.9, steps="R - - . . . . ."),
                Line(PLUCK, volume=0.7, steps=". . . . F - - ."),
                Line(PLUCK, volume=0.2, steps=". . S . . . S ."),
            ],
        ),
    ],
)

# The meadow is home, so it is in a plain G major, over a picked guitar.
MEADOW_A = """
G   G4  B4  E5  D5  -   A4  B4  -
C   C5  -   E5  G5  -   E5  C5  -
G   D5  -   B4  G4  -   A4  B4  D5
D   A4  -   -   -   .   D5  B4  A4
G   G4  B4  E5  D5  -   A4  B4  -
Em  E5  -   G5  B5  -   A5  G5  E5
Am  C5  -   E5  A5  -   G5  E5  C5
D   D5  -   F#5 -   A5  -   -   .
G   G4  B4  E5  D5  -   A4  B4  -
C   C5  -   E5  G5  -   E5  C5  -
G   D5  -   B4  G4  -   A4  B4  D5
D   F#5 -   -   -   .   E5  D5  A4
G   G4  B4  E5  D5  -   A4  B4  -
C   C5  -   E5  G5  -   A5  G5  E5
D   F#5 -   D5  A4  -   B4  A4  F#4
G   G4  -   -   -   -   .   B4  D5
"""
MEADOW_B = """
C   E5  -   -   G5  C6  -   G5  -
Bm  F#5 -   -   D5  B4  -   D5  -
Am  C5  E5  A5  -   -   G5  E5  -
Em  G5  -   F#5 E5  B4  -   -   .
C   C5  E5  A5  G5  -   D5  E5  -
G   D5  -   G5  -   B5  -   A5  G5
A   E5  -   C#5 E5  A5  -   G5  E5
D7  F#5 -   D5  -   C5  -   A4  .
"""
MEADOW = Tune(
    beats_a_minute=128,
    peak=0.59,
    parts=[
        Part(
            melody=Line(REED, volume=0.6, steps=MEADOW_A),
            backing=[
                Line(PLUCK, volume=0.8, steps="R - - . F - - ."),
                Line(HARP, volume=0.22, steps=". 1 3 2 . 1 3 2"),
                Line(SHAKER, volume=0.12, steps=". . X . . . X X"),
            ],
        ),
        Part(
            melody=Line(MALLET, volume=0.85, steps=MEADOW_B),
            backing=[
                Line(PLUCK, volume=0.8, steps="R - - R F - R -"),
                Line(HARP, volume=0.17, steps=". . S - . S - ."),
                Line(SHAKER, volume=0.12, steps=". X . X . X . X"),
            ],
        ),
    ],
)

# The tunnels are in D minor. The melody tiptoes, and often slips into a note from the one just below it.
TUNNELS_A = """
Dm  D5  F5  Bb5 A5  .   E5  F5  .
Dm  D5  .   A4  .   .   G#4 A4  .
Gm  Bb4 D5  G5  .   D5  .   Bb4 .
A   C#5 .   E5  .   A4  .   .   .
Dm  D5  F5  Bb5 A5  .   E5  F5  .
Bb  D5  .   F5  .   .   E5  F5  Bb5
Gm  G5  .   D5  Bb4 .   D5  G5  .
A   E5  .   .   G#5 A5  .   .   .
Dm  D5  F5  Bb5 A5  .   E5  F5  .
Dm  D5  .   A4  .   .   G#4 A4  .
Gm  Bb4 D5  G5  .   D5  .   Bb4 .
A   C#5 .   E5  .   A5  .   E5  C#5
Dm  D5  F5  Bb5 A5  .   E5  F5  .
Gm  G5  .   Bb5 .   .   A5  G5  D5
A   E5  .   C#5 A4  .   C#5 E5  .
Dm  D5  .   A4  .   D4  .   .   .
"""
TUNNELS_B = """
F   A4  C5  .   F5  A5  -   .   F5
C   G5  .   E5  .   .   B4  C5  .
Gm  G4  Bb4 .   D5  G5  -   .   D5
Dm  F5  .   D5  .   .   G#4 A4  .
Bb  Bb4 D5  G5  F5  .   C5  D5  .
Gm  Bb5 .   G5  .   D5  .   G5  .
E   G#5 .   E5  .   B4  .   G#4 .
A   A4  .   C#5 E5  A5  .   .   .
"""
TUNNELS = Tune(
    beats_a_minute=125,
    peak=0.8,
    swing=0.3,
    parts=[
        Part(
            melody=Line(TWANG, volume=0.8, steps=TUNNELS_A),
            backing=[
                Line(PLUCK, volume=0.8, steps="R - . . F - . R"),
                Line(PLUCK, volume=0.2, steps=". . S . . . S ."),
            ],
        ),
        Part(
            melody=Line(TWANG, volume=0.8, steps=TUNNELS_B),
            backing=[
                Line(PLUCK, volume=0.7, steps="R . F . O . F ."),
                Line(PLUCK, volume=0.16, steps=". S . S . S . S"),
                Line(SHAKER, volume=0.14, steps=". . X . . X X ."),
            ],
        ),
    ],
)

# The cave is in E minor. Its rests leave room for the echo to answer.
CAVE_A = """
C   E5  -   -   -   G5  -   C6  -
Em  B5  -   -   -   F#5 -   G5  -
Am  E5  -   -   -   .   .   A4  -
Em  B4  -   -   -   .   .   .   .
C   E5  -   -   -   G5  -   C6  -
Em  B5  -   -   -   F#5 -   G5  -
Am  A5  -   -   -   .   .   C5  -
Em  E5  -   -   -   .   .   .   .
"""
CAVE_B = """
G   D6  -   -   -   .   .   G5  -
D   A5  -   -   -   .   .   .   .
Am  C6  -   -   -   .   .   E5  -
Em  G5  -   -   -   .   .   .   .
C   G5  -   C5  -   E5  -   -   -
Am  A5  -   -   -   .   .   E5  -
Bm  F#5 -   -   -   D5  -   -   -
G   B4  -   -   -   .   .   .   .
"""
CAVE = Tune(
    beats_a_minute=80,
    peak=0.58,
    echo=Echo(eighths=3, level=0.38, repeats=4),
    parts=[
        Part(
            melody=Line(BELL, volume=0.8, steps=CAVE_A),
            backing=[
                Line(HUM, volume=0.2, steps="R - - - - - - -"),
                Line(HUM, volume=0.06, steps="S - - - - - - -"),
            ],
        ),
        Part(
            melody=Line(BELL, volume=0.8, steps=CAVE_B),
            backing=[
                Line(HUM, volume=0.2, steps="R - - - - - - -"),
                Line(BELL, volume=0.22, steps=". . 1 - . 3 - ."),
            ],
        ),
    ],
)

# The oak is a waltz in F major. Its second part climbs until the motif comes back an octave higher.
OAK_A = """
F   F4  -   A4  -   D5  -
F   C5  -   -   G4  A4  -
Bb  Bb4 -   D5  -   G5  -
Bb  F5  -   -   -   -   .
Gm  G5  -   -   F5  D5  -
Dm  F5  -   -   E5  D5  -
Gm  Bb4 -   D5  -   A4  Bb4
C   G4  -   -   -   -   .
F   F4  -   A4  -   D5  -
F   C5  -   -   G4  A4  -
Bb  Bb4 -   D5  -   G5  -
Dm  F5  -   -   -   A5  -
Gm  Bb5 -   -   A5  G5  -
C   E5  -   G5  -   C5  E5
F   F5  -   -   -   -   -
F   .   .   .   .   C5  -
"""
OAK_B = """
Dm  D5  -   -   -   A4  D5
Dm  F5  -   -   E5  D5  -
Am  E5  -   -   -   C5  E5
Am  A5  -   -   -   -   .
Bb  F5  -   -   -   D5  F5
Bb  Bb5 -   -   A5  G5  F5
C   G5  -   -   -   E5  G5
C   C6  -   -   -   -   .
F   F5  -   A5  -   D6  -
F   C6  -   -   G5  A5  -
Bb  Bb5 -   -   -   F5  -
Dm  A5  -   -   -   D5  -
G   G5  -   D5  -   B4  -
Gm  Bb4 -   -   -   D5  -
C   C5  -   -   -   G4  -
C   E4  -   -   -   -   .
"""
OAK = Tune(
    beats_a_minute=138,
    peak=0.45,
    eighths_a_bar=6,
    echo=Echo(eighths=2, level=0.15, repeats=2),
    parts=[
        Part(
            melody=Line(FLUTE, volume=0.5, steps=OAK_A),
            backing=[
                Line(HARP, volume=0.65, steps="R - - - . ."),
                Line(HARP, volume=0.16, steps=". . S . S ."),
            ],
        ),
        Part(
            melody=Line(FLUTE, volume=0.5, steps=OAK_B),
            backing=[
                Line(HARP, volume=0.65, steps="R - - - . ."),
                Line(HARP, volume=0.26, steps=". 1 2 3 2 1"),
            ],
        ),
    ],
)

# The last fight is in C minor. In the second part the rabbit gains ground, and the motif turns major.
KING_A = """
Cm  C5  Eb5 Ab5 G5  -   D5  Eb5 -
Cm  C5  .   C5  G4  .   G4  C5  .
Db  Db5 -   -   F5  -   -   Ab5 -
G   G5  -   D5  B4  -   D5  G4  .
Cm  C5  Eb5 Ab5 G5  -   D5  Eb5 -
Ab  C5  .   C5  Ab4 .   C5  Eb5 .
Fm  F5  -   -   Ab5 -   G5  F5  C5
G   D5  -   -   G5  -   -   .   .
Cm  C5  Eb5 Ab5 G5  -   D5  Eb5 -
Cm  C5  .   C5  G4  .   G4  C5  .
Db  Db5 -   -   F5  -   -   Ab5 -
G   B5  -   G5  D5  -   G5  B4  .
Fm  F5  Ab5 Db6 C6  -   G5  Ab5 -
Db  F5  .   F5  Db5 .   F5  Ab5 .
G   G5  -   -   D5  -   C5  B4  D5
Cm  C5  -   -   -   .   .   G4  Bb4
"""
KING_B = """
Ab  C5  -   -   -   -   Ab4 C5  Eb5
Bb  F5  -   -   D5  -   -   Bb4 -
Eb  Eb5 G5  C6  Bb5 -   F5  G5  -
Cm  Eb5 -   -   -   -   .   C5  Eb5
Fm  Ab5 -   -   -   -   G5  F5  C5
Bb  D5  -   -   F5  -   -   Bb5 -
Eb  Eb5 G5  C6  Bb5 -   F5  G5  -
Ab  Ab5 -   -   -   -   -   .   .
"""
# A drum roll leads back to the start.
KING_ROLL = """
Fm  F4  .   Ab4 C5  .   Ab4 C5  .
Db  Ab4 .   Db5 F5  .   Db5 F5  .
G   B4  .   D5  G5  .   D5  G5  .
G   B5  -   -   G5  -   D5  B4  G4
"""
KING = Tune(
    beats_a_minute=168,
    peak=0.64,
    parts=[
        Part(
            melody=Line(HORN, volume=0.55, steps=KING_A),
            backing=[
                Line(TWANG, volume=0.45, steps="R R O R R O R F"),
                Line(TWANG, volume=0.14, steps="S . . S . . S ."),
                Line(KICK, volume=0.9, steps="X . . X X . . ."),
                Line(SNARE, volume=0.6, steps=". . X . . . X ."),
                Line(SHAKER, volume=0.2, steps=". X . X . X . X"),
            ],
        ),
        Part(
            melody=Line(HORN, volume=0.55, steps=KING_B),
            backing=[
                Line(TWANG, volume=0.45, steps="R O R O R O R O"),
                Line(TWANG, volume=0.22, steps="1 2 3 1 2 3 2 3"),
                Line(KICK, volume=0.9, steps="X . X . X . X ."),
                Line(SNARE, volume=0.6, steps=". . X . . . X ."),
                Line(SHAKER, volume=0.2, steps=". X . X . X . X"),
            ],
        ),
        Part(
            melody=Line(HORN, volume=0.55, steps=KING_ROLL),
            backing=[
                Line(TWANG, volume=0.5, steps="R R R R R R R R"),
                Line(KICK, volume=0.9, steps="X . . X . . X ."),
                Line(SNARE, volume=0.5, steps="X X X X X X X X"),
            ],
        ),
    ],
)

TUNES = {"starter": STARTER, "meadow": MEADOW, "tunnels": TUNNELS, "cave": CAVE, "oak": OAK, "king": KING}
