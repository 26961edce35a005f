"""Train the networks on paired rollouts. Run the same command again to resume."""

import argparse
import shlex
import sys
from concurrent.futures import ProcessPoolExecutor
from dataclasses import fields, replace
from pathlib import Path

import torch

from hearts.game.errors import HeartsError
from training.settings import PROFILES, Settings
from training.trainer import Trainer


def create_parser() -> argparse.ArgumentParser:
    """Return the parser, with one flag for each field of `Settings`."""
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("directory", type=Path, help="for checkpoint.pt, curve.csv and weights.npz")
    parser.add_argument("--device", default="cuda" if torch.cuda.is_available() else "cpu")
    parser.add_argument("--profile", choices=PROFILES, help="default: the device's")
    parser.add_argument("--start", type=Path, help="weights to improve on; smaller networks grow")
    parser.add_argument(
        "--workers", type=int, default=0, help="actor processes; 0 runs them in this one"
    )
    for field in fields(Settings):
        parser.add_argument("--" + field.name.replace("_", "-"), type=type(field.default))
    return parser


def main() -> None:
    """Run the command."""
    parser = create_parser()
    arguments = parser.parse_args()
    device = torch.device(arguments.device)
    profile = PROFILES[arguments.profile or ("cpu" if device.type == "cpu" else "gpu")]
    values = {field.name: getattr(arguments, field.name) for field in fields(Settings)}
    try:
        settings = replace(
            profile, **{name: value for name, value in values.items() if value is not None}
        )
        trainer = Trainer(settings, arguments.directory, device, arguments.start)
    except (HeartsError, OSError, ValueError) as error:
        parser.error(str(error))
    # The command is stored with the weights, so it names no local path.
    placeholders = {arguments.directory: "DIRECTORY", arguments.start: "START"}
    words = [placeholders.get(Path(word), word) for word in sys.argv[1:]]
    trainer.progress.commands.append(shlex.join(["python", "-m", "training", *words]))
    if not arguments.workers:
        trainer.run()
        return
    with ProcessPoolExecutor(arguments.workers) as executor:
        trainer.run(executor, arguments.workers)


if __name__ == "__main__":
    main()
