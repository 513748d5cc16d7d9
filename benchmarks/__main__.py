"""`python -m benchmarks [NAME]...`"""

import sys
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from benchmarks import commands, orders, scale
from benchmarks.measuring import Bench, Figure

BENCHMARKS: dict[str, Callable[[Bench], list[Figure]]] = {
    "orders": orders.measure,
    "run": commands.run,
    "tick": commands.tick,
    "scale": scale.measure,
    "age": commands.age,
}


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(BENCHMARKS)))
@click.option("--rounds", default=7, show_default=True, type=click.IntRange(min=1), help="Samples of each figure.")
def main(names: tuple[str, ...], rounds: int) -> None:
    """Measure the named benchmarks, or all. The status is 1 if a target is missed."""
    missed = False
    click.echo("| Work | Measured | Result | Target |\n|---|---|---|---|")
    with TemporaryDirectory(prefix="tuxwar-benchmarks-") as folder:
        for name in dict.fromkeys(names or BENCHMARKS):
            for figure in BENCHMARKS[name](Bench(Path(folder), rounds)):
                click.echo(_row(figure))
                missed |= not figure.met
    sys.exit(int(missed))


def _row(figure: Figure) -> str:
    result = f"{figure.value:.{2 if figure.unit == 'x' else 0}f} {figure.unit}{'' if figure.met else ', missed'}"
    target = f"at {'least' if figure.at_least else 'most'} {figure.target:g} {figure.unit}"
    return f"| {figure.work} | {figure.measured} | {result} | {target} |"


if __name__ == "__main__":
    main()
