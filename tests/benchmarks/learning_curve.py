"""Plot what the learning example prints: python docs/examples/learn.py | python THIS_FILE"""

import re
import sys

import plots

if __name__ == "__main__":
    points = re.findall(r"(\d+) s: wins ([\d.]+)%", sys.stdin.read())
    times = [int(seconds) for seconds, _ in points]
    win_rates = [float(rate) for _, rate in points]
    figure, axes = plots.new_figure(6, 3)
    axes.plot(times, win_rates, "#2a7d46")
    axes.axhline(50, color="grey", linestyle=":")
    axes.set(xlabel="seconds of training", ylabel="wins against greedy (%)")
    plots.save(figure, "learning.svg")
