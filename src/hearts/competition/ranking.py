"""Matchpoints and ranks. In Hearts the lower score is the better one."""

from collections.abc import Iterable, Sequence


def count_matchpoints(score: int, rival_scores: Iterable[int]) -> float:
    """Return 1 for each of `rival_scores` that is higher than `score`, and 0.5 for each tie."""
    return sum(1.0 if score < rival else 0.5 for rival in rival_scores if score <= rival)


def assign_ranks(sorted_keys: Sequence[object]) -> list[int]:
    """Return the rank of each of `sorted_keys`, from 1. Equal keys share one, as in 1, 2, 2, 4."""
    ranks: list[int] = []
    for index, key in enumerate(sorted_keys):
        is_tied = index > 0 and key == sorted_keys[index - 1]
        ranks.append(ranks[-1] if is_tied else index + 1)
    return ranks
