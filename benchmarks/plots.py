"""The manual's plot of the coach's calibration."""

from matplotlib import rcParams
from matplotlib.figure import Figure

MARKER_COLOR = "#17654c"
rcParams["svg.fonttype"] = "none"
rcParams["svg.hashsalt"] = "hearts"


def save_calibration_plot(bins: list[tuple[float, float, float]], path: str) -> None:
    """Write `bins` of (expected score, actual score, half interval) to the SVG file `path`."""
    expected_scores, actual_scores, half_intervals = zip(*bins, strict=True)
    figure = Figure((5.2, 3.4), layout="constrained")
    axes = figure.subplots()
    axes.set(xlabel="The coach's expected score", ylabel="Mean actual score")
    axes.spines[["top", "right"]].set_visible(False)
    axes.axline((0, 0), slope=1, color="#999", linestyle="--", linewidth=1)
    axes.errorbar(
        expected_scores, actual_scores, half_intervals, fmt="o", color=MARKER_COLOR, capsize=3
    )
    figure.savefig(path, metadata={"Date": None})
