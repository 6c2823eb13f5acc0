"""Plot what the learning example prints: python docs/examples/learn.py | python THIS_FILE"""

import re
import sys
from pathlib import Path

import matplotlib.pyplot as plt

points = re.findall(r"(\d+) s: wins ([\d.]+)%", sys.stdin.read())
plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "tortues"})
figure, axes = plt.subplots(figsize=(6, 3), layout="constrained")
axes.plot([int(seconds) for seconds, _ in points], [float(rate) for _, rate in points], "#2a7d46")
axes.axhline(50, color="grey", linestyle=":")
axes.set(xlabel="seconds of training", ylabel="wins against greedy (%)")
axes.spines[["top", "right"]].set_visible(False)
picture = Path(__file__).parents[2] / "docs" / "pictures" / "learning.svg"
figure.savefig(picture, metadata={"Date": None, "Creator": None})
