"""Where Chromium is, and how to start it without it calling home."""

import os
import shutil

# The same engine without the browser's own windows, which are half of what a new tab costs.
HEADLESS_SHELL = "chromium-headless-shell"
NAMES = [HEADLESS_SHELL, "chromium", "chromium-browser", "google-chrome"]
FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
    "--process-per-site",
    "--renderer-process-limit=1",  # or each new tab starts a spare process that nothing uses
]


def find_chromium() -> str | None:
    """The browser named by PETRI_CHROMIUM, or else the first on the PATH."""
    return os.environ.get("PETRI_CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)


def launch_arguments() -> dict[str, object]:
    """Keywords for Playwright's `launch`, which uses its own download if given no path."""
    return {"executable_path": find_chromium(), "args": FLAGS}
