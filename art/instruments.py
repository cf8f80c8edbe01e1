"""The instruments that play the tunes. Each gives its level at a time in seconds, for a pitch in hertz."""

import math
import random
from dataclasses import dataclass

VIBRATO_HERTZ = 5
# A drum's pitch starts this many times too high and drops at once, which the ear takes for a blow.
DRUM_SWOOP = 3
DRUM_SWOOP_FADE = 45


@dataclass(frozen=True)
class Overtone:
    """A sine wave at a multiple of the note's pitch. The greater its fade, the sooner it dies away."""

    multiple: float
    level: float
    fade: float


@dataclass(frozen=True)
class Tone:
    """An instrument that plays notes. It takes a moment to start and to stop, as a sudden step would click."""

    overtones: list[Overtone]
    attack_seconds: float = 0.008
    release_seconds: float = 0.12
    # The pitch wavers up and down by this fraction of itself.
    vibrato: float = 0

    def level(self, time: float, pitch: float) -> float:
        vibrato_speed = math.tau * VIBRATO_HERTZ
        waver = self.vibrato * math.sin(vibrato_speed * time) / vibrato_speed
        turn = math.tau * pitch * (time + waver)
        total = 0.0
        for overtone in self.overtones:
            total += overtone.level * math.sin(overtone.multiple * turn) * math.exp(-overtone.fade * time)
        return total


@dataclass(frozen=True)
class Drum:
    """A thump and a rattle. It has a pitch of its own, so it ignores the one it is given."""

    hertz: float
    thump: float
    rattle: float
    fade: float
    attack_seconds: float = 0.002
    release_seconds: float = 0.05

    def level(self, time: float, pitch: float) -> float:
        swoop = (DRUM_SWOOP - 1) * (1 - math.exp(-DRUM_SWOOP_FADE * time)) / DRUM_SWOOP_FADE
        turn = math.tau * self.hertz * (time + swoop)
        # The time is the seed, so that every build makes the same noise and the same file.
        noise = random.Random(str(time)).uniform(-1, 1)
        return (self.thump * math.sin(turn) + self.rattle * noise) * math.exp(-self.fade * time)


Instrument = Tone | Drum

MALLET = Tone(
    [
        Overtone(multiple=1, level=1, fade=3),
        Overtone(multiple=3, level=0.25, fade=14),
    ]
)
PLUCK = Tone(
    [
        Overtone(multiple=1, level=1, fade=6),
        Overtone(multiple=2, level=0.4, fade=6),
        Overtone(multiple=3, level=0.15, fade=6),
    ]
)
# A tight string loses its high overtones first.
TWANG = Tone(
    [
        Overtone(multiple=1, level=1, fade=7),
        Overtone(multiple=2, level=0.6, fade=10),
        Overtone(multiple=3, level=0.4, fade=15),
        Overtone(multiple=4, level=0.25, fade=22),
        Overtone(multiple=5, level=0.15, fade=30),
    ],
    attack_seconds=0.004,
)
HARP = Tone(
    [
        Overtone(multiple=1, level=1, fade=3),
        Overtone(multiple=2, level=0.35, fade=5),
        Overtone(multiple=3, level=0.12, fade=8),
    ],
    release_seconds=0.3,
)
# Overtones that are not whole multiples sound like metal.
BELL = Tone(
    [
        Overtone(multiple=1, level=1, fade=1.8),
        Overtone(multiple=2, level=0.3, fade=2.5),
        Overtone(multiple=2.76, level=0.2, fade=5),
        Overtone(multiple=5.4, level=0.08, fade=10),
    ],
    attack_seconds=0.004,
    release_seconds=0.8,
)
# It swells so slowly that one chord melts into the next.
HUM = Tone(
    [
        Overtone(multiple=1, level=1, fade=0.2),
        Overtone(multiple=2, level=0.25, fade=0.2),
    ],
    attack_seconds=0.6,
    release_seconds=0.7,
)
FLUTE = Tone(
    [
        Overtone(multiple=1, level=1, fade=0.6),
        Overtone(multiple=2, level=0.18, fade=0.6),
        Overtone(multiple=3, level=0.06, fade=3),
    ],
    attack_seconds=0.06,
    vibrato=0.005,
)
# Strong odd overtones give the woody sound of a clarinet.
REED = Tone(
    [
        Overtone(multiple=1, level=1, fade=1.5),
        Overtone(multiple=2, level=0.15, fade=1.5),
        Overtone(multiple=3, level=0.35, fade=2),
        Overtone(multiple=5, level=0.12, fade=3),
    ],
    attack_seconds=0.02,
    release_seconds=0.06,
    vibrato=0.003,
)
HORN = Tone(
    [
        Overtone(multiple=1, level=1, fade=1.2),
        Overtone(multiple=2, level=0.55, fade=1.2),
        Overtone(multiple=3, level=0.4, fade=1.5),
        Overtone(multiple=4, level=0.25, fade=2),
        Overtone(multiple=5, level=0.15, fade=3),
    ],
    attack_seconds=0.012,
    release_seconds=0.04,
    vibrato=0.004,
)
KICK = Drum(hertz=55, thump=1, rattle=0.03, fade=16)
SNARE = Drum(hertz=170, thump=0.5, rattle=1, fade=22)
SHAKER = Drum(hertz=0, thump=0, rattle=1, fade=70)
