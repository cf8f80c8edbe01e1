"""How the stored replays of the built-in games end on this machine, for other platforms to be compared with."""

import json
import subprocess
import tempfile
from pathlib import Path
from typing import Any, NamedTuple

from PIL import Image

GAMES = ["burrow", "platformer", "tower", "runner", "walker", "pong", "boxes"]
REPLAYS = Path(__file__).resolve().parent.parent / "crates/pixhop-games/replays"


class Ending(NamedTuple):
    game: str
    replay: Path
    row: dict[str, Any]
    frame: Image.Image

    def check(self, row: dict[str, Any], frame: Image.Image) -> None:
        """A game stops at the first checksum that differs, so one that reaches the last row has matched them all."""
        assert row == self.row, (self.game, row)
        assert frame.size == self.frame.size and frame.convert("RGB").tobytes() == self.frame.tobytes(), self.game


def endings(pixhop: str | Path) -> list[Ending]:
    found = []
    with tempfile.TemporaryDirectory() as folder:
        for game in GAMES:
            replay, picture = REPLAYS / f"{game}.replay", Path(folder) / f"{game}.png"
            assert "\ncheck 1 " in replay.read_text()
            command = [pixhop, "play", game, "--headless", "--replay", replay, "--screenshot", picture]
            row = json.loads(subprocess.check_output(command))
            found.append(Ending(game, replay, row, Image.open(picture).convert("RGB")))
    return found
