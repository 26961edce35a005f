"""Generate puzzles from play. A run that was interrupted resumes from its file."""

import argparse
import os
import sys
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from hearts.coach.puzzles.generator import (
    DEFAULT_BATCH_SIZE,
    compute_theme_quotas,
    generate_puzzles,
    verify_puzzles,
)
from hearts.coach.puzzles.puzzle import Puzzle
from hearts.game.errors import HeartsError, check_count


def print_counts(puzzles: Sequence[Puzzle]) -> None:
    """Print how many of `puzzles` have each theme."""
    counts = Counter(puzzle.theme for puzzle in puzzles)
    themes = ", ".join(f"{theme} {count}" for theme, count in sorted(counts.items()))
    print(f"{len(puzzles)} puzzles: {themes}", flush=True)


def main(argv: Sequence[str] | None = None) -> None:
    """Run the command with the arguments `argv`, by default those of the process."""
    parser = argparse.ArgumentParser("python -m hearts.coach.puzzles", description=__doc__)
    add = parser.add_argument
    add("path", type=Path, metavar="FILE", help="the JSON Lines file to create or extend")
    add("--count", type=int, default=1200, help="the size of the finished set (default: 1200)")
    add("--verify", action="store_true", help="first drop the puzzles that no longer pass")
    add("--workers", type=int, default=os.process_cpu_count(), help="default: one for each core")
    args = parser.parse_args(argv)
    try:
        quotas = compute_theme_quotas(check_count("--count", args.count, 0))
        with ProcessPoolExecutor(check_count("--workers", args.workers)) as executor:
            if args.verify:
                print_counts(verify_puzzles(args.path, executor))
            batch_size = DEFAULT_BATCH_SIZE * args.workers
            generate_puzzles(args.path, quotas, executor, batch_size, print_counts)
    except (HeartsError, OSError) as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit("Interrupted. Run the same command to resume.")


if __name__ == "__main__":
    main()
