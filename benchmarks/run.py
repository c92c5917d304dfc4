"""Prints Lampline's speed beside its peers. Times are CPU seconds, of whole processes."""

import argparse
import os
import platform
from importlib import import_module
from pathlib import Path

AREAS = (
    "solving",
    "hard",
    "stages",
    "questions",
    "counting",
    "setter",
    "teaching",
    "tuning",
    "hints",
    "screenshots",
    "loops",
    "printing",
    "web",
    "static_site",
    "records",
    "proofs",
)
ON_REQUEST = ("all_masks", "batches")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("areas", nargs="*", default=AREAS, help=f"any of {', '.join(AREAS + ON_REQUEST)}")
    parser.add_argument(
        "--data",
        type=Path,
        help="a folder with lightup-published.jsonl, lightup-hard.jsonl and lightup-lone-ones.jsonl",
    )
    parser.add_argument("--release", help="the `lampline` command of an earlier release, as a peer")
    parser.add_argument("--seeds", type=int, default=4, help="boards of each family, in `hard` and `setter`")
    parser.add_argument("--seed", type=int, default=1, help="which boards `hard` makes")
    options = parser.parse_args()
    if unknown := set(options.areas).difference(AREAS, ON_REQUEST):
        parser.error(f"there is no benchmark called {unknown.pop()}")
    print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    for area in options.areas:
        print(area, flush=True)
        import_module(area).run(options)


if __name__ == "__main__":
    main()
