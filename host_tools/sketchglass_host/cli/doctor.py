"""`sketchglass doctor`"""

from dataclasses import asdict

import click

from sketchglass.selftest.report import lines
from sketchglass_host.cli.output import json_option, print_json, progress
from sketchglass_host.errors import UserError
from sketchglass_host.printable import printable
from sketchglass_host.usb.choose import UNIT_NAMES, kit_ports
from sketchglass_host.usb.doctor import Checkup, Finding, examine, look_around


@click.command("doctor")
@click.option("--port", metavar="PORT", help="Examine this port. Default: every unit on USB.")
@click.option("--self-test", is_flag=True, help="Run the whole self-test, led by the unit.")
@click.option("--clear-log", is_flag=True, help="Empty the crash log after showing it.")
@json_option
def command(port: str | None, self_test: bool, clear_log: bool, as_json: bool) -> None:
    """Explain why a unit is not found, or check one: firmware, decks, chips and crash log."""
    general = [] if port else look_around()
    checkups = []
    for device in [port] if port else [found.device for found in kit_ports()]:
        progress(f"Examining {device}..." + " Follow the steps on its screen." * self_test)
        checkups.append(examine(device, clear_log, self_test))
    findings = [*general, *(finding for checkup in checkups for finding in checkup.findings)]
    causes = list(dict.fromkeys(finding.cause for finding in findings if finding.problem))
    if as_json:
        units = [asdict(checkup) for checkup in checkups]
        print_json({"ok": not causes, "findings": list(map(asdict, general)), "units": units})
    else:
        if not checkups:
            click.echo("No unit was found on USB. Try these in turn:")
        _print_findings(general)
        for checkup in checkups:
            _print_checkup(checkup)
    if not checkups:
        raise UserError("No unit was found. Wake it, switch it on, or try another cable.")
    if causes:
        raise UserError(f"Look into: {', '.join(causes)}.")
    progress("Nothing is wrong.")


def _print_checkup(checkup: Checkup) -> None:
    facts = []
    if board := checkup.board:
        facts = [UNIT_NAMES.get(board.role or ""), board.name, f"CircuitPython {board.version}"]
    if checkup.firmware:
        facts.append(f"Sketchglass {checkup.firmware}")
    click.secho(printable(f"{checkup.port}: {', '.join(filter(None, facts))}"), bold=True)
    _print_findings(checkup.findings)
    for crash in checkup.crashes:
        _print_indented(crash.splitlines())
    if checkup.self_test:
        _print_indented(lines(checkup.self_test))
        if guided := checkup.self_test.get("guided"):
            _print_indented(["The last self-test that was run on the unit itself:", *lines(guided)])


def _print_findings(findings: list[Finding]) -> None:
    for finding in findings:
        text = printable(f"{finding.cause.capitalize()}: {finding.text}")
        mark = "  ! " if finding.problem else "  - "
        click.echo(click.wrap_text(text, 100, initial_indent=mark, subsequent_indent="    "))


def _print_indented(text: list[str]) -> None:
    click.echo()
    for line in text:
        click.echo(f"    {printable(line)}")
