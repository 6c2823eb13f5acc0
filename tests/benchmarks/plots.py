"""The style of the manual's charts, and where they are saved."""

from pathlib import Path

import matplotlib.pyplot as plt

PICTURES = Path(__file__).parents[2] / "docs" / "pictures"


def new_figure(width, height, columns=1):
    """A figure and its axes, as from ``plt.subplots``."""
    # A fixed salt, and no date below, make the same data give the same file.
    plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "tortues"})
    figure, axes = plt.subplots(
        ncols=columns, figsize=(width, height), sharey=True, layout="constrained"
    )
    for chart in figure.axes:
        chart.spines[["top", "right"]].set_visible(False)
    return figure, axes


def save(figure, name):
    figure.savefig(PICTURES / name, metadata={"Date": None, "Creator": None})
