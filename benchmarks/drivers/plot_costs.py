"""Plot the cost of a step: plot_costs.py JSON PICTURE.svg, where JSON is {axis: {curve: [[x, milliseconds], ...]}}"""

import json
import sys

import matplotlib
from matplotlib.figure import Figure


def main(text: str, picture: str) -> None:
    panels = json.loads(text)
    matplotlib.rcParams["svg.fonttype"] = "none"
    figure = Figure(figsize=(9, 4), layout="constrained")
    all_axes = figure.subplots(1, len(panels), sharey=True)
    for axes, (label, curves) in zip(all_axes, panels.items(), strict=True):
        for name, points in curves.items():
            axes.loglog(*zip(*points, strict=True), marker="o", label=name)
        axes.set(xlabel=label)
        axes.grid(alpha=0.3)
    all_axes[0].set(ylabel="ms per step, one thread")
    all_axes[0].legend(title="RMS force errors in kJ/mol/nm", loc="lower right", fontsize="small")
    figure.savefig(picture, metadata={"Date": None, "Creator": None})
    print("{}")


if __name__ == "__main__":
    main(*sys.argv[1:])
