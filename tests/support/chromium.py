"""A real Chromium for Playwright to drive: the one on the PATH, or else one installed now."""

import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock
from playwright.sync_api import sync_playwright

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


@contextmanager
def launch():
    with sync_playwright() as playwright:
        own = Path(playwright.chromium.executable_path)
        with FileLock(Path(tempfile.gettempdir(), "sightstick-chromium.lock")):  # test workers start together
            path = _on_path() or (own if own.exists() else _install() or own)
        browser = playwright.chromium.launch(executable_path=path, args=FLAGS)
        yield browser
        browser.close()


def _on_path():
    return next(filter(None, map(shutil.which, NAMES)), None)


def _install():
    # Ubuntu has apt-get too, but its package only points at a snap.
    release = Path("/etc/os-release")
    if release.exists() and "ID=debian" in release.read_text().split() and os.geteuid() == 0:
        quiet = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
        for command in ["update"], ["install", "-y", "--no-install-recommends", "chromium"]:
            subprocess.run(
                ["apt-get", "-qq", "-o", "DPkg::Lock::Timeout=120", *command], check=True, env=quiet
            )
    else:
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)
    return _on_path()


if __name__ == "__main__":  # ahead of the tests, whose time limit a download could pass
    with launch() as chromium:
        print("Chromium", chromium.version)
