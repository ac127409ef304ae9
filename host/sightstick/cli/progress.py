"""A progress bar for commands that move bytes."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, DownloadColumn, Progress


@contextmanager
def progress_bar() -> Iterator[Callable[[int, int], None]]:
    """Gives a function of the bytes done and the total. Only a terminal shows the bar."""
    console = Console(stderr=True)
    columns = BarColumn(), DownloadColumn()
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("", total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
