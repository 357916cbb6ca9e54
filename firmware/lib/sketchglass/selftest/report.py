"""The self-test's result as plain data, and as text. The PC imports this too."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

FORMAT = 1
OK = "ok"
FAILED = "FAILED"
SKIPPED = "skipped"


class Report:
    """Collects results in `data`, which holds only strings, numbers, lists and dicts."""

    def __init__(self, about: "list[list[str]]") -> None:
        self.data: "dict[str, Any]" = {
            "format": FORMAT,
            "about": about,
            "checks": [],
            "measured": [],
        }

    def note(self, name: str, status: str, detail: str = "", setting: str = "") -> None:
        """Records one check. `setting` is the line of settings.toml that should fix a failure."""
        checks = self.data["checks"]
        checks[:] = [check for check in checks if check["name"] != name]
        checks.append({"name": name, "status": status, "detail": detail, "setting": setting})

    def measure(self, name: str, value: int) -> None:
        self.data["measured"].append([name, value])


def named(report: "dict[str, Any]", status: str) -> "list[str]":
    return [check["name"] for check in report["checks"] if check["status"] == status]


def verdict(report: "dict[str, Any]") -> str:
    failed, skipped = named(report, FAILED), named(report, SKIPPED)
    if failed:
        return "FAILED: " + ", ".join(failed)
    return "No fault found. Not checked: " + ", ".join(skipped) if skipped else "PASSED"


def lines(report: "dict[str, Any]") -> "list[str]":
    text = ["Sketchglass self-test"]
    text += ["  %-24s %s" % (name, value) for name, value in report["about"]]
    text.append("Checks")
    for check in report["checks"]:
        text.append(
            ("  %-16s %-7s %s" % (check["name"], check["status"], check["detail"])).rstrip()
        )
        if check["setting"]:
            text.append("      In settings.toml, `sketchglass setup` will put: " + check["setting"])
    text.append("Measured")
    text += ["  %-24s %d" % (name, value) for name, value in report["measured"]]
    return text + [verdict(report)]
