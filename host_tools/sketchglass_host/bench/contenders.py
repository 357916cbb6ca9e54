"""What is measured: the firmware and two baselines, each as the files that a unit boots."""

from importlib import resources

from sketchglass_host.drive import drive_files

FIRMWARE, TUTORIAL, PLAIN = "firmware", "tutorial", "plain"
BASELINES = (TUTORIAL, PLAIN)
_PROGRAMS = {"pad": "paint", "lcd": "hourglass", "eink": "eink_hourglass"}


def program(name: str) -> bytes:
    return (resources.files(__package__) / "programs" / f"{name}.py").read_bytes()


def baseline_files(baseline: str, kind: str, alone: bool = False) -> dict[str, bytes]:
    code = program(_PROGRAMS[kind])
    if alone:
        code = code.replace(b"WITH_PAD = True", b"WITH_PAD = False")
    if baseline == TUTORIAL:
        code = code.replace(b"TUTORIAL = False", b"TUTORIAL = True")
    installed = drive_files(kind, compiled=True)
    drivers = {n: data for n, data in installed.items() if n.startswith("lib/adafruit")}
    return drivers | {"code.py": code}
