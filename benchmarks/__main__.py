"""`python -m benchmarks [NAME]...`"""

import sys
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from benchmarks import club, commands, orders, routes, serving, sizes
from benchmarks.measuring import Bench, Figure

BENCHMARKS: dict[str, Callable[[Bench], list[Figure]]] = {
    "orders": orders.measure,
    "run": commands.run,
    "tick": commands.tick,
    "club": club.run,
    "amend": club.amend,
    "routes": routes.measure,
    "sizes": sizes.measure,
    "serve": serving.measure,
    "age": commands.age,
}


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(BENCHMARKS)))
@click.option("--rounds", default=7, show_default=True, type=click.IntRange(min=1), help="Samples of each figure.")
@click.option("--cpu", is_flag=True, help="Count CPU time and not the clock's, for a busy machine.")
@click.option("--keep", type=click.Path(file_okay=False, path_type=Path), help="Keep the campaigns here, to use again.")
def main(names: tuple[str, ...], rounds: int, cpu: bool, keep: Path | None) -> None:
    """Measure the named benchmarks, or all. The status is 1 if a target is missed."""
    missed = False
    click.echo("| Work | Measured | Result | Target |\n|---|---|---|---|")
    with TemporaryDirectory(prefix="tuxwar-benchmarks-") as scratch:
        (folder := (keep or Path(scratch)).resolve()).mkdir(parents=True, exist_ok=True)
        for name in dict.fromkeys(names or BENCHMARKS):
            for figure in BENCHMARKS[name](Bench(folder, rounds, cpu)):
                click.echo(_row(figure))
                missed |= not figure.met
    sys.exit(int(missed))


def _row(figure: Figure) -> str:
    result = f"{figure.value:.{2 if figure.unit == 'x' else 0}f} {figure.unit}{'' if figure.met else ', missed'}"
    target = f"at {'least' if figure.at_least else 'most'} {figure.target:g} {figure.unit}"
    return f"| {figure.work} | {figure.measured} | {result} | {target} |"


if __name__ == "__main__":
    main()
