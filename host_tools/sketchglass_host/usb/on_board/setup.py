"""What set-up asks a board: its radio address, and which parts are wired to it."""


def radio_address() -> bytes:
    import wifi

    return bytes(wifi.radio.mac_address)


def any_chip_answers(clock: str, data: str, power: str, addresses: "list[int]") -> bool:
    """The first three are pin names. `power` supplies the I2C bus and its pull-up resistors."""
    import time

    import board
    import busio
    import digitalio

    try:
        with digitalio.DigitalInOut(getattr(board, power)) as supply:
            supply.switch_to_output(True)
            time.sleep(0.05)
            with busio.I2C(getattr(board, clock), getattr(board, data)) as bus:
                bus.try_lock()
                return any(bus.probe(address) for address in addresses)
    except (RuntimeError, ValueError):  # the bus is held low, or the pins are taken
        return False
