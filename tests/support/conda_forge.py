"""Installs programs from conda-forge into a folder, with no conda: `python -m ... FOLDER SPEC...`."""

import asyncio
import sys

import rattler


def install(folder, *specs):
    async def solve_and_install():
        records = await rattler.solve(
            ["conda-forge"], specs, virtual_packages=rattler.VirtualPackage.detect()
        )
        await rattler.install(records, str(folder), show_progress=False)

    asyncio.run(solve_and_install())


if __name__ == "__main__":
    install(*sys.argv[1:])
