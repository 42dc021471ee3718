"""Start Wyrdtable, or its tests, from a checkout. Needs only Python 3.11 to 3.15.

    python packaging/launch.py [ARGUMENTS]       the app, or any `wyrdtable` command
    python packaging/launch.py --test [OPTIONS]  the tests
    python packaging/launch.py --benchmark       the speed table
    python packaging/launch.py --screenshots     the manual's pictures
    python packaging/launch.py --build           the desktop app, in dist/

The first run makes an environment in `.venv` and installs the pinned packages there.
"""

import ctypes
import hashlib
import importlib.util
import os
import platform
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

# What each option runs, and the pins that it needs beyond the app's.
TOOLS = {
    "--test": (["-m", "pytest", "-n", "auto", "--maxprocesses=4"], "requirements-dev.txt"),
    "--benchmark": (["-m", "tests.benchmarks"], "requirements-dev.txt"),
    "--screenshots": (["packaging/screenshots.py"], "requirements-dev.txt"),
    "--build": (["packaging/build.py"], "requirements-build.txt"),
}

# What Qt loads on Linux, and the Debian or Ubuntu package that holds it.
QT_LIBRARIES = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libxkbcommon.so.0": "libxkbcommon0",
}
WINDOW_LIBRARIES = {
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}

# What Qt's wheels are built for.
OLDEST_GLIBC = {
    "x86_64": ("2.34", "Debian 12 or Ubuntu 22.04"),
    "aarch64": ("2.39", "Debian 13 or Ubuntu 24.04"),
}


def numbers(version):
    return tuple(int(part) for part in version.split(".")[:2])


def unsupported():
    """Why the pinned packages cannot be installed here, in one sentence; nothing if they can."""
    python = ".".join(map(str, sys.version_info[:3]))
    system = sysconfig.get_platform()
    chip = platform.machine().lower()
    if not (3, 11) <= numbers(python) <= (3, 15):
        return f"Wyrdtable needs Python 3.11 to 3.15, and this is {python}."
    if python == "3.14.1":
        return "Wyrdtable cannot run on Python 3.14.1, so please install a later one."
    if sys.implementation.name != "cpython" or sysconfig.get_config_var("Py_GIL_DISABLED"):
        return "Wyrdtable needs the standard Python, and this one is free-threaded or another make."
    if sys.maxsize < 2**32:
        return "Wyrdtable needs a 64-bit Python, and this one is 32-bit."
    if sys.platform == "win32":
        if system != "win-amd64":
            return "Wyrdtable needs the x64 Python for Windows, which also runs on an ARM laptop."
        if numbers(platform.version()) < (10, 0):
            return "Wyrdtable needs Windows 10 or later."
    elif sys.platform == "darwin":
        release = platform.mac_ver()[0]
        if numbers(release) < (14,):
            return f"Wyrdtable needs macOS 14 or later, and this is {release}."
    elif sys.platform == "linux" and chip in OLDEST_GLIBC:
        library, release = platform.libc_ver()
        glibc, examples = OLDEST_GLIBC[chip]
        if library != "glibc" or numbers(release) < numbers(glibc):
            return f"Wyrdtable needs a Linux with glibc {glibc} or later, such as {examples}."
    else:
        return f"Wyrdtable runs on Windows, macOS and x86-64 or ARM64 Linux, but not on {system}."
    return ""


def say(message):
    print(message, file=sys.stderr, flush=True)


def run(*command, **options):
    if subprocess.run([str(word) for word in command], stdout=sys.stderr, **options).returncode:
        sys.exit(f"This step failed: {' '.join(map(str, command))}")


def loads(library):
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def provide_system_packages(libraries):
    """Install what is missing when that needs no password; otherwise name it."""
    missing = {name: package for name, package in libraries.items() if not loads(name)}
    if importlib.util.find_spec("ensurepip") is None:
        missing["Python's ensurepip"] = f"python3.{sys.version_info.minor}-venv"
    if not missing:
        return
    packages = [*missing.values(), "fonts-dejavu-core"]
    if shutil.which("apt-get") is None or os.geteuid() != 0:
        sys.exit(
            f"Wyrdtable needs: {', '.join(missing)}.\n"
            f"On Debian or Ubuntu: sudo apt-get install {' '.join(packages)}\n"
            "Elsewhere, install the packages that provide them. Then run this command again."
        )
    say(f"Installing {' '.join(packages)} ...")
    unattended = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
    run("apt-get", "update", "-qq")
    run("apt-get", "install", "-qq", "-y", "--no-install-recommends", *packages, env=unattended)


def environment_works():
    """An environment breaks when the Python that made it is moved, removed or upgraded."""
    probe = "import importlib.util, sys; sys.exit(importlib.util.find_spec('pip') is None)"
    try:
        return not subprocess.run([PYTHON, "-I", "-c", probe], capture_output=True).returncode
    except OSError:
        return False


def provide_environment(*names):
    """Install each requirements file once for each change to it."""
    if not (any(ENVIRONMENT.glob("*.installed")) and environment_works()):
        say(f"Making {ENVIRONMENT} ...")
        run(sys.executable, "-m", "venv", "--clear", ENVIRONMENT)
    for name in names:
        pins = ROOT / "packaging" / name
        stamp = ENVIRONMENT / f"{name}.installed"
        digest = hashlib.sha256(pins.read_bytes()).hexdigest()
        if not stamp.exists() or stamp.read_text() != digest:
            say(f"Installing {name}; this takes a minute, once ...")
            run(PYTHON, "-m", "pip", "install", "-q", "--disable-pip-version-check", "-r", pins)
            stamp.write_text(digest)


def main(arguments):
    reason = unsupported()
    if reason:
        sys.exit(reason)
    option = arguments[0] if arguments else ""
    tool, *pins = TOOLS.get(option, (None,))
    if sys.platform == "linux":
        needs_window = option == "--build" or (os.environ.get("DISPLAY") and option != "--test")
        provide_system_packages(QT_LIBRARIES | (WINDOW_LIBRARIES if needs_window else {}))
    provide_environment("requirements.txt", *pins)
    command = [*tool, *arguments[1:]] if tool else ["-m", "app", *arguments]
    # -P keeps a folder named "app" in the working directory from standing in for ours.
    return subprocess.call(
        [PYTHON, "-P", *command],
        env=os.environ | {"PYTHONPATH": str(ROOT)},
        cwd=ROOT if tool else None,
    )


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
