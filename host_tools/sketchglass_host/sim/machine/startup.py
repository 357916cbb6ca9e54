"""What CircuitPython does from a reset on: safemode.py, boot.py, code.py, the REPL and sleep."""

from ..standins import displays, sleep
from .errors import DeepSleepRequest, Halt, ReloadException, traceback_lines
from .interpreter import Interpreter
from .mcu import Mcu
from .usb import CTRL_D

# Only from CircuitPython 10.3 can settings.toml shorten these.
SAFE_MODE_WAIT_US = BLUETOOTH_WAIT_US = 1_000_000
USB_WAIT_US = 5_000_000  # before the first deep sleep, in case a PC is about to connect
AUTO_RELOAD_ON = (
    "Auto-reload is on. Simply save files over USB to run them or enter REPL to disable.\n"
)
CRASHED = "CircuitPython core code crashed hard. Whoops!\n"
SAFE_MODE_TEXTS = {
    "BROWNOUT": "Power dipped. Make sure you are providing enough power.",
    "HARD_FAULT": CRASHED + "Hard fault: memory access or instruction error.",
    "PROGRAMMATIC": "The `microcontroller` module was used to boot into safe mode.",
    "SAFE_MODE_SAFEMODE_PY_ERROR": "Error in safemode.py.",
    "USB_TOO_MANY_ENDPOINTS": "USB devices need more endpoints than are available.",
    "WATCHDOG": "Internal watchdog timer expired.",
}


class Shell:
    """What a REPL needs of the board. See `UsbPort.repl`."""

    def __init__(self, mcu: Mcu) -> None:
        self.raw = False
        self.banner = mcu.hardware.board.banner
        self._mcu, self._port = mcu, mcu.hardware.port

    def read(self) -> int:
        while not self._port.received:
            self._mcu.idle()
        return self._port.received.popleft()

    def write(self, data: bytes) -> None:
        self._mcu.check()
        self._port.write(data)

    def renew(self) -> None:
        """Starts a fresh VM, as the board does when it changes between its two REPLs."""
        _end_program(self._mcu)
        Interpreter(self._mcu)

    def execute(self, source: bytes | str, interactive: bool = False) -> str:
        """Runs in the REPL's namespace and returns the traceback, if any."""
        interpreter: Interpreter = self._mcu.kept["interpreter"]
        data = source.encode() if isinstance(source, str) else bytes(source)
        self._port.interruptible = True
        try:
            interpreter.run(data, "<stdin>", interpreter.main, "single" if interactive else "exec")
        except (Exception, KeyboardInterrupt) as error:
            self._mcu.hardware.last_exception = error
            return "".join(traceback_lines(error)).replace("\n", "\r\n")
        finally:
            _stop_interrupts(self._mcu)
        return ""


def _stop_interrupts(mcu: Mcu) -> None:
    if mcu.halted:
        raise Halt
    mcu.hardware.port.interruptible = False
    mcu.pending = None


def _end_program(mcu: Mcu) -> None:
    hardware = mcu.hardware
    hardware.globals = {}
    while mcu.at_program_end:
        mcu.at_program_end.pop()()
    displays.program_ended(mcu)
    hardware.drive.directory = []


class Startup:
    def __init__(self, mcu: Mcu) -> None:
        self._mcu, self._hardware, self._port = mcu, mcu.hardware, mcu.hardware.port
        self._shell = Shell(mcu)
        self._sleep_request: DeepSleepRequest | None = None
        self._prompted_at: int | None = None

    def run(self) -> None:
        mcu = self._mcu
        self._wait_for_presses()
        displays.board_init(mcu)
        mcu.kept.update(run_reason="STARTUP", autoreload=mcu.safe_mode == "NONE")
        if mcu.safe_mode == "NONE":
            self._write_boot_out()
            self._run_file(["boot.py", "boot.txt"])
            self._sleep_request = None
        else:
            self._hardware.status = "safe mode"
            if isinstance(self._run_file(["safemode.py", "safemode.txt"]), Exception):
                mcu.safe_mode = "SAFE_MODE_SAFEMODE_PY_ERROR"
        if not self._port.has_enough_endpoints():
            mcu.stop_and(lambda: self._hardware.reset("SOFTWARE", "USB_TOO_MANY_ENDPOINTS"))
        self._port.start()
        while True:
            if self._shell.raw or self._run_code():
                self._run_repl()
                self._say("soft reboot\n")

    def _say(self, text: str) -> None:
        self._shell.write(text.replace("\n", "\r\n").encode())

    def _wait_for_presses(self) -> None:
        """Waits as CircuitPython does at start-up, for a press that asks for safe mode or for
        Bluetooth.
        """
        mcu = self._mcu
        deliberate = mcu.reset_reason in ("POWER_ON", "RESET_PIN", "SOFTWARE")
        if deliberate and mcu.safe_mode == "NONE":
            mcu.spend(SAFE_MODE_WAIT_US)
        if self._hardware.board.bluetooth and (
            deliberate or mcu.reset_reason == "DEEP_SLEEP_ALARM"
        ):
            mcu.spend(BLUETOOTH_WAIT_US)

    def _write_boot_out(self) -> None:
        board, uid = self._hardware.board, self._hardware.uid.hex().upper()
        text = f"{board.banner}\r\nBoard ID:{board.board_id}\r\nUID:{uid}\r\n"
        self._hardware.drive.put({"boot_out.txt": text})

    def _run_file(self, names: list[str]) -> BaseException | None:
        """Runs the first of these files that exists, and returns what ended it early."""
        drive = self._hardware.drive
        name = next((name for name in names if drive.find(name).is_file()), None)
        if name is None:
            return None
        interpreter = Interpreter(self._mcu)
        self._hardware.globals = interpreter.main
        self._say(f"{name} output:\n")
        ending: BaseException | None = None
        self._port.interruptible = True
        try:
            interpreter.run(drive.find(name).read_bytes(), name, interpreter.main)
        except BaseException as error:
            ending = error
        _stop_interrupts(self._mcu)
        if isinstance(ending, DeepSleepRequest):
            self._sleep_request = ending
        elif isinstance(ending, Exception | KeyboardInterrupt):
            self._hardware.last_exception = ending
            self._mcu.kept["traceback"] = text = "".join(traceback_lines(ending))
            self._say(text)
        _end_program(self._mcu)
        return ending

    def _run_code(self) -> bool:
        """Runs code.py, and waits afterwards. True if a key press then asks for the REPL."""
        mcu = self._mcu
        if mcu.safe_mode == "NONE":
            self._hardware.status = "running"
            mcu.kept.pop("next_code_is_new", None)
            name, options = mcu.kept.get("next_code", (None, set()))
            names = ["code.txt", "code.py", "main.py", "main.txt"]
            ending = self._run_file([name, *names] if name else names)
            self._say("\nCode done running.\n")
            outcome = "error" if ending and not isinstance(ending, SystemExit) else "success"
            if isinstance(ending, ReloadException):
                outcome = "reload"
            if not mcu.kept.get("next_code_is_new") and f"sticky_on_{outcome}" not in options:
                mcu.kept.pop("next_code", None)
            self._hardware.wake_alarm = None
            if outcome == "reload" or f"reload_on_{outcome}" in options and not self._sleep_request:
                self._say("soft reboot\n")
                return False
            if not self._sleep_request:
                self._hardware.status = "stopped"
        self._prompted_at = None
        request, self._sleep_request = self._sleep_request, None
        return self._sleep(request) if request else self._wait_for_key()

    def _key_waiting(self) -> bool:
        """Whether a key has arrived.

        It also prints the prompt for one whenever a PC opens the port.
        """
        mcu, port = self._mcu, self._port
        if port.connected and self._prompted_at != port.openings and not port.received:
            self._prompted_at = port.openings
            self._say(AUTO_RELOAD_ON if mcu.kept["autoreload"] else "Auto-reload is off.\n")
            if mcu.safe_mode != "NONE":
                self._say("Running in safe mode! Not running saved code.\n")
                self._say(f"\nYou are in safe mode because:\n{SAFE_MODE_TEXTS[mcu.safe_mode]}")
                self._say("\nPress reset to exit safe mode.\n")
            self._say("\nPress any key to enter the REPL. Use CTRL-D to reload.\n")
        return bool(port.received)

    def _wait_for_key(self) -> bool:
        while not self._key_waiting():
            again_at = displays.show_console(self._mcu)
            if not self._key_waiting():  # drawing took time
                self._mcu.idle(again_at)
        return self._take_key()

    def _take_key(self) -> bool:
        self._mcu.kept["run_reason"] = "REPL_RELOAD"
        if self._port.received.popleft() != CTRL_D and self._port.repl:
            return True
        self._say("soft reboot\n")
        return False

    def _sleep(self, request: DeepSleepRequest) -> bool:
        mcu, hardware = self._mcu, self._hardware
        alarms, held_pins = request.args
        woke_from_true_sleep = mcu.reset_reason == "DEEP_SLEEP_ALARM"
        while not woke_from_true_sleep and mcu.uptime_us < USB_WAIT_US - 1:
            if self._key_waiting():
                hardware.pins.release(*held_pins)
                return self._take_key()
            mcu.idle(mcu.started_us + USB_WAIT_US)
        displays.board_deinit(mcu)
        if woke_from_true_sleep or not self._port.enumerated:
            mcu.stop_and(lambda: sleep.sleep_deeply(hardware, alarms, held_pins))
        self._key_waiting()
        self._say("Pretending to deep sleep until alarm, CTRL-C or file write.\n")
        hardware.status = "asleep"
        hardware.wake_alarm = sleep.wait_for(mcu, alarms, self._key_waiting)
        hardware.pins.release(*held_pins)
        displays.board_init(mcu)
        if hardware.wake_alarm is None:
            return self._take_key()
        self._say("Woken up by alarm.\n")
        mcu.kept["run_reason"] = "STARTUP"
        return False

    def _run_repl(self) -> None:
        mcu = self._mcu
        self._hardware.status = "stopped" if mcu.safe_mode == "NONE" else "safe mode"
        self._hardware.wake_alarm = None
        Interpreter(mcu)
        try:
            if self._port.repl:
                self._port.repl(self._shell)
        except (SystemExit, ReloadException):
            pass
        except DeepSleepRequest as request:
            self._hardware.pins.release(*request.args[1])
        _stop_interrupts(mcu)
        _end_program(mcu)
        mcu.kept["run_reason"] = "REPL_RELOAD"
