"""The intervals against published values."""

import pytest

from hearts.sim.confidence_intervals import (
    compute_t_quantile,
    compute_wilson_interval,
    estimate_mean,
    estimate_rate,
)


@pytest.mark.parametrize(
    ("degrees_of_freedom", "expected"),
    [(3, 3.182), (4, 2.776), (5, 2.571), (10, 2.228), (30, 2.042), (100, 1.984), (10**6, 1.960)],
)
def test_the_t_quantile_matches_the_standard_table(degrees_of_freedom, expected):
    assert compute_t_quantile(degrees_of_freedom) == pytest.approx(expected, rel=0.002)


@pytest.mark.parametrize(
    ("success_count", "trial_count", "expected"),
    # Newcombe (1998), "Two-sided confidence intervals for the single proportion", score method.
    [
        (81, 263, (0.2553, 0.3662)),
        (15, 148, (0.0624, 0.1605)),
        (0, 20, (0.0, 0.1611)),
        (1, 29, (0.0061, 0.1718)),
    ],
)
def test_the_wilson_interval_matches_published_examples(success_count, trial_count, expected):
    interval = compute_wilson_interval(success_count / trial_count, trial_count)
    assert (interval.low, interval.high) == pytest.approx(expected, abs=5e-5)


def test_independent_wins_give_nearly_the_wilson_interval():
    interval = estimate_rate([1] * 81 + [0] * 182)
    assert (interval.low, interval.high) == pytest.approx((0.2553, 0.3662), abs=5e-4)


def test_the_mean_matches_students_sleep_data():
    interval = estimate_mean([1.2, 2.4, 1.3, 1.3, 0.0, 1.0, 1.8, 0.8, 4.6, 1.4])
    assert (interval.low, interval.value, interval.high) == pytest.approx(
        (0.7001, 1.58, 2.4599), abs=1e-4
    )


def test_three_samples_give_no_interval():
    assert estimate_mean([1, 2, 3]).low is None
    assert estimate_rate([0, 1, 1]).high is None
