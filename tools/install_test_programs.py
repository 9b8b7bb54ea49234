"""Install what the tests drive, where it is missing: browsers, Golly, nginx and PostgreSQL."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.support.browsers import OWN_PROGRAMS, find_programs
from tests.support.chromium import HEADLESS_SHELL, find_chromium
from tests.support.golly import find_golly
from tests.support.postgres import find_postgres


def apt_install(package: str) -> bool:
    """Install a Debian package if this system and this user can; say whether it worked."""
    if shutil.which("apt-get") is None:
        return False
    apt = ["env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    if os.geteuid() != 0:
        if shutil.which("sudo") is None:
            return False
        apt = ["sudo", *([] if sys.stdin.isatty() else ["--non-interactive"]), *apt]
    print(f"Installing the system package {package} for the tests...", flush=True)
    # One broken source fails the update, yet the package may well be had from the others.
    subprocess.call([*apt, "update"])
    install = [*apt, "install", "--yes", "--no-install-recommends", package]
    return subprocess.call(install, stdout=subprocess.DEVNULL) == 0


def playwright_has_chromium() -> bool:
    with sync_playwright() as playwright:
        return Path(playwright.chromium.executable_path).exists()


def install_chromium() -> None:
    if os.environ.get("PETRI_CHROMIUM") or shutil.which(HEADLESS_SHELL):
        return
    if not find_chromium() and playwright_has_chromium():
        return
    # The tests take half the time in the shell, so it is worth having beside a full Chromium.
    if apt_install(HEADLESS_SHELL) or find_chromium() or apt_install("chromium"):
        return
    if subprocess.call([sys.executable, "-m", "playwright", "install", "chromium"]) != 0:
        sys.exit("The tests need Chromium. Install it, or set PETRI_CHROMIUM to its path.")


def install_golly() -> None:
    if not (find_golly() or apt_install("golly")):
        print("Golly is not installed, so the comparisons with it cannot run.")


def install_nginx() -> None:
    """Debian starts nginx as a service, so that is left to a person, except in CI."""
    if os.environ.get("CI") and not shutil.which("nginx"):
        apt_install("nginx-light")


def install_postgres() -> None:
    """The same goes for PostgreSQL. The tests start a server of their own from its programs."""
    if os.environ.get("CI") and not find_postgres():
        apt_install("postgresql")


def install_other_browsers() -> None:
    """Firefox and WebKitGTK are large, so they are left to a person too, except in CI."""
    if not os.environ.get("CI"):
        return
    programs = find_programs("firefox") | find_programs("webkit")
    packages = {"Firefox": "firefox-esr", "WebKitWebDriver": "webkit2gtk-driver", "Xvfb": "xvfb"}
    for program, package in packages.items():
        if not programs[program]:
            apt_install(package)
    # Debian has no geckodriver.
    if not programs["geckodriver"] and shutil.which("micromamba"):
        create = ["micromamba", "create", "--yes", "--quiet", "--prefix", str(OWN_PROGRAMS)]
        subprocess.call([*create, "--channel", "conda-forge", "geckodriver"])


if __name__ == "__main__":
    install_chromium()
    install_golly()
    install_nginx()
    install_postgres()
    install_other_browsers()
