"""Means and rates with their 95% intervals."""

from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist

import numpy as np
from numpy.typing import ArrayLike

MIN_SAMPLE_COUNT = 4  # for an interval
_Z = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True, slots=True)
class Estimate:
    """A value and its 95% interval. With too few samples the bounds are None."""

    value: float
    low: float | None = None
    high: float | None = None

    def __str__(self) -> str:
        half_width = "" if self.high is None else f" ± {self.high - self.value:.2f}"
        return f"{self.value:+.2f}{half_width}"


def compute_t_quantile(degrees_of_freedom: int) -> float:
    """Return the 97.5% quantile of Student's t by Fisher's series: within 0.2% from 3 upwards."""
    z = _Z
    terms = (
        z,
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return float(sum(term / degrees_of_freedom**power for power, term in enumerate(terms)))


def estimate_mean(samples: ArrayLike) -> Estimate:
    """Return the mean of the non-empty `samples`, with Student's interval."""
    count = np.size(samples)
    mean = float(np.mean(np.asarray(samples)))
    if count < MIN_SAMPLE_COUNT:
        return Estimate(mean)
    half_width = compute_t_quantile(count - 1) * sqrt(np.var(np.asarray(samples), ddof=1) / count)
    return Estimate(mean, mean - half_width, mean + half_width)


def compute_wilson_interval(rate: float, trial_count: float, quantile: float = _Z) -> Estimate:
    """Return `rate`, observed in `trial_count` independent trials, with Wilson's score interval."""
    weight = quantile**2 / trial_count
    center = (rate + weight / 2) / (1 + weight)
    half_width = sqrt(weight * rate * (1 - rate) + weight**2 / 4) / (1 + weight)
    return Estimate(rate, max(0.0, center - half_width), min(1.0, center + half_width))


def estimate_rate(samples: ArrayLike) -> Estimate:
    """Return the mean of `samples` between 0 and 1, with an interval that holds near 0 and 1 too.

    Games on the same cards are not independent, so the number of trials is the one that would
    give the variance of `samples`.
    """
    shares = np.asarray(samples)
    count = shares.size
    rate = float(np.mean(shares))
    if count < MIN_SAMPLE_COUNT:
        return Estimate(rate)
    trial_count: float = count
    if not np.allclose(shares, rate):
        trial_count = count * rate * (1 - rate) / float(np.var(shares, ddof=1))
    return compute_wilson_interval(rate, trial_count, compute_t_quantile(count - 1))
