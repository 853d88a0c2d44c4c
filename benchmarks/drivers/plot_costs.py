"""Plot the cost of a step against the number of atoms: plot_costs.py JSON PICTURE.svg"""

import json
import sys

import matplotlib
from matplotlib.figure import Figure


def main(text: str, picture: str) -> None:
    costs = json.loads(text)
    matplotlib.rcParams["svg.fonttype"] = "none"
    figure = Figure(figsize=(5.5, 3.8), layout="constrained")
    axes = figure.subplots()
    for name, milliseconds in costs["curves"].items():
        axes.loglog(costs["atoms"], milliseconds, marker="o", label=name)
    axes.set(xlabel="atoms, in copies of ubiquitin", ylabel="ms per step, one thread")
    axes.grid(alpha=0.3)
    axes.legend()
    figure.savefig(picture, metadata={"Date": None, "Creator": None})
    print("{}")


if __name__ == "__main__":
    main(*sys.argv[1:])
