"""Offering plug-ins to a child process, without installing them for every other test."""

import os
import tomllib
from pathlib import Path

EXAMPLE = Path(__file__).parents[2] / "examples/crazy_eights"


def offering(folder, entry_points, name="my-plugin"):
    """A PYTHONPATH on which a package in `folder` has these entry points."""
    details = folder / f"{name.replace('-', '_')}-1.0.dist-info"
    details.mkdir(parents=True)
    (details / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {name}\nVersion: 1.0\n")
    with (details / "entry_points.txt").open("w") as file:
        for group, points in entry_points.items():
            print(f"[{group}]", *(f"{k} = {v}" for k, v in points.items()), sep="\n", file=file)
    inherited = os.environ.get("PYTHONPATH", "").split(os.pathsep)
    return os.pathsep.join(filter(None, [str(folder), str(EXAMPLE), *inherited]))


def offering_crazy_eights(folder):
    project = tomllib.loads((EXAMPLE / "pyproject.toml").read_text())["project"]
    return offering(folder, project["entry-points"], project["name"])
