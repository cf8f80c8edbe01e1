"""Compiles Rust files against the engine that Cargo has built, in seconds where a new project takes minutes."""

import json
import subprocess
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parent.parent


def cargo(*args: str) -> str:
    return subprocess.check_output(["cargo", *args], cwd=CHECKOUT, text=True)


class Engine:
    def __init__(self) -> None:
        self.libraries: dict[str, Path] = {}
        self.features: dict[str, list[str]] = {}
        for line in cargo("build", "--quiet", "--workspace", "--message-format=json").splitlines():
            message = json.loads(line)
            for file in message.get("filenames", []):
                if file.endswith(".rlib"):
                    self.libraries[message["package_id"]] = Path(file)
                    self.features[message["package_id"]] = message["features"]
        metadata = json.loads(cargo("metadata", "--format-version=1", "--filter-platform=host-tuple"))
        self.id: str = next(package["id"] for package in metadata["packages"] if package["name"] == "pixhop")
        node = next(node for node in metadata["resolve"]["nodes"] if node["id"] == self.id)
        self.dependencies: dict[str, str] = {dependency["name"]: dependency["pkg"] for dependency in node["deps"]}
        self.rustc = ["rustc", "--edition=2024", f"-Ldependency={metadata['target_directory']}/debug/deps"]

    def rustc_for_a_game(self) -> list[str]:
        return [*self.rustc, f"--extern=pixhop={self.libraries[self.id]}"]

    def rustc_for_its_own_source(self) -> list[str]:
        command = self.rustc + [f'--cfg=feature="{feature}"' for feature in self.features[self.id]]
        for name, package in self.dependencies.items():
            if package in self.libraries:
                command.append(f"--extern={name}={self.libraries[package]}")
        return command
