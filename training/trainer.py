"""The training loop: schedules, actors, reports and checkpoints."""

import csv
import itertools
import time
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor, Future
from dataclasses import asdict, dataclass, field
from pathlib import Path
from statistics import fmean

import torch

from hearts.bots.network.weights import (
    DEFAULT_WEIGHTS_PATH,
    load_weights,
    read_origin,
    save_weights,
)
from training.actor import Samples, collect_samples, run_actor_task
from training.evaluators import create_evaluators
from training.growth import fit_settings, load_model
from training.learner import Learner
from training.match import play_match
from training.model import Model
from training.settings import Settings

WARM_UP_FRACTION = 0.01
MIN_LEARNING_RATE_FACTOR = 0.01


@dataclass
class Progress:
    """What a run has done so far. It is saved with the checkpoint and with the weights."""

    task_count: int = 0
    deals: int = 0
    samples: int = 0
    seconds: float = 0.0
    commands: list[str] = field(default_factory=list)


class Trainer:
    """A run in `output_directory`, resumed if that holds a checkpoint.

    `start` is a weights file to improve on; its networks grow to the sizes in `settings`.
    Each report plays a match against it (by default, the shipped weights) and against `casual`.
    """

    def __init__(
        self,
        settings: Settings,
        output_directory: Path,
        device: torch.device,
        start: Path | None = None,
    ) -> None:
        torch.manual_seed(settings.seed)
        self._directory = output_directory
        self._checkpoint_path = output_directory / "checkpoint.pt"
        opponent_layers = load_weights(start or DEFAULT_WEIGHTS_PATH)
        self._opponent = create_evaluators(load_model(opponent_layers).to(device)).policy
        self.settings = fit_settings(settings, opponent_layers) if start else settings
        self.model = load_model(opponent_layers, self.settings) if start else Model(settings)
        self._learner = Learner(self.model.to(device), self.settings)
        self.progress = Progress(commands=read_origin(start)["commands"] if start else [])
        if self._checkpoint_path.exists():
            checkpoint = torch.load(self._checkpoint_path, map_location=device)
            self.model.load_state_dict(checkpoint["model"])
            self._learner.optimizer.load_state_dict(checkpoint["optimizer"])
            self.progress = Progress(**checkpoint["progress"])

    def run(self, executor: Executor | None = None, actor_count: int = 1) -> None:
        """Train until a limit in the settings is reached.

        With an `executor`, `actor_count` tasks run on it at a time while this process learns.
        """
        self._directory.mkdir(parents=True, exist_ok=True)
        batches = self._iterate_samples(executor, actor_count)
        while self._get_completed_fraction() < 1:
            report_time = self.progress.seconds + self.settings.report_seconds
            metrics = []
            while self._get_completed_fraction() < 1 and self.progress.seconds < report_time:
                metrics.append(self._run_round(batches))
            self._save_checkpoint()
            self._report_progress(metrics)

    def _get_completed_fraction(self) -> float:
        return max(
            self.progress.seconds / (60 * self.settings.minutes),
            self.progress.deals / self.settings.deals,
        )

    def _iterate_samples(self, executor: Executor | None, actor_count: int) -> Iterator[Samples]:
        futures: deque[Future[Samples]] = deque()
        for task_index in itertools.count(self.progress.task_count):
            if executor is None:
                yield collect_samples(create_evaluators(self.model), self.settings, task_index)
                continue
            futures.append(
                executor.submit(run_actor_task, self.model.quantize(), self.settings, task_index)
            )
            if len(futures) > actor_count:
                yield futures.popleft().result()

    def _run_round(self, batches: Iterator[Samples]) -> dict[str, float]:
        settings = self.settings
        fraction = self._get_completed_fraction()
        warm_up_factor = min(1.0, 0.1 + fraction / WARM_UP_FRACTION)
        learning_rate = (
            settings.learning_rate * warm_up_factor * max(MIN_LEARNING_RATE_FACTOR, 1 - fraction)
        )
        entropy_bonus = (
            settings.first_entropy * (settings.last_entropy / settings.first_entropy) ** fraction
        )
        start_time = time.perf_counter()
        samples = next(batches)
        actor_seconds = time.perf_counter() - start_time
        metrics = self._learner.update(samples, learning_rate, entropy_bonus)
        seconds = time.perf_counter() - start_time
        if self.progress.task_count:  # The first round is mostly compilation.
            self.progress.seconds += seconds
        self.progress.task_count += 1
        self.progress.deals += settings.tables
        self.progress.samples += len(samples.tables)
        return metrics | {"actor_time_fraction": actor_seconds / seconds}

    def _report_progress(self, metrics: Sequence[dict[str, float]]) -> None:
        evaluators = create_evaluators(self.model)
        row = {
            "done": self._get_completed_fraction(),
            "seconds": self.progress.seconds,
            "deals": self.progress.deals,
            "samples": self.progress.samples,
            "margin_over_start": play_match(evaluators, self._opponent, self.settings.match_deals),
            "margin_over_casual": play_match(evaluators, None, self.settings.match_deals),
            **{name: fmean(each[name] for each in metrics) for name in metrics[0]},
        }
        print("  ".join(f"{name} {value:.4g}" for name, value in row.items()), flush=True)
        with (self._directory / "curve.csv").open("a", newline="") as file:
            writer = csv.DictWriter(file, row)
            if file.tell() == 0:
                writer.writeheader()
            writer.writerow({name: f"{value:.5g}" for name, value in row.items()})

    def _save_checkpoint(self) -> None:
        """Write both files under a temporary name first, so that an interruption loses neither."""
        progress = asdict(self.progress)
        temporary_path = self._directory / "partial.npz"
        optimizer_state = self._learner.optimizer.state_dict()
        torch.save(
            {"model": self.model.state_dict(), "optimizer": optimizer_state, "progress": progress},
            temporary_path,
        )
        temporary_path.replace(self._checkpoint_path)
        save_weights(
            temporary_path, self.model.quantize(), progress | {"settings": asdict(self.settings)}
        )
        temporary_path.replace(self._directory / "weights.npz")
