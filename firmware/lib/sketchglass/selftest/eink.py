"""The self-test of an e-ink panel, which also chooses between fast and full refreshes."""

from sketchglass.boards import settings
from sketchglass.boards.recovery import NVM
from sketchglass.chips import epaper
from sketchglass.selftest.report import FAILED, OK, SKIPPED
from sketchglass.store.journal import save_in_nvm

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sketchglass.selftest.dialogue import Dialogue
    from sketchglass.selftest.report import Report


def measure_full(dialogue: "Dialogue", report: "Report") -> None:
    board = dialogue.board
    started = board.now()
    dialogue.notice.refresh()
    if board.display.stuck:
        report.note("panel", FAILED, "The e-ink panel stays busy. Check its ribbon cable.")
    else:
        report.measure("panel_visible_ms", board.now() - started)


def check_fast_refresh(dialogue: "Dialogue", report: "Report") -> None:
    board, notice = dialogue.board, dialogue.notice
    panel = board.display
    if not panel.can_be_fast:
        report.note("fast refresh", SKIPPED, "settings.toml asks for CircuitPython's own.")
        return
    was_fast, panel.fast = panel.fast, True
    for count in range(5, 0, -1):
        started = board.now()
        notice.write("Fast refresh", ["", "Watch this count down: " + " ".join(str(count) * 8)])
        notice.refresh(False)
        took = board.now() - started
        dialogue.rest(500)
    panel.fast = was_fast
    report.measure("fast_refresh_ms", took)
    clear = dialogue.ask("Fast refresh", "Was each number clear, with no flashing?")
    if clear is None:
        report.note("fast refresh", SKIPPED, "No answer in time.")
        return
    word, choice = ("fast", epaper.CHOSE_FAST) if clear else ("full", epaper.CHOSE_FULL)
    detail, at = "%s: %s refreshes" % (panel.chip, word), epaper.CHOICE_ADDRESS
    if clear == was_fast:
        report.note("fast refresh", OK, detail + ".")
    elif board.settings.eink_refresh == "auto" and save_in_nvm(NVM) is None:
        NVM[at : at + 1] = bytes((choice,))
        report.note("fast refresh", OK, detail + " from now on.")
    else:
        line = '%s = "%s"' % (settings.EINK_REFRESH, word)
        report.note("fast refresh", OK, detail + " suit it.", line)
