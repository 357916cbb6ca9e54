"""What set-up asks a board: its radio address, and which parts are wired to it."""


def radio_address() -> bytes:
    import wifi

    return bytes(wifi.radio.mac_address)  # type: ignore[arg-type]


def any_chip_answers(clock: str, data: str, power: str, addresses: "list[int]") -> bool:
    """Whether a chip is at one of these I2C addresses. The pins stay claimed for this session.

    The first three arguments are pin names. `power` supplies the bus's pull-up resistors.
    """
    import time

    import board
    import busio
    import digitalio

    supply = digitalio.DigitalInOut(getattr(board, power))
    supply.switch_to_output(True)
    time.sleep(0.05)
    try:
        bus = busio.I2C(getattr(board, clock), getattr(board, data))
    except RuntimeError:  # the bus is held low
        return False
    bus.try_lock()
    return any(bus.probe(address) for address in addresses)
