"""Checks on the board that a product's I2C chips are there, without changing any."""


def missing_chips(
    clock: str, data: str, addresses: "dict[str, int]", ids: "dict[str, tuple[int, int]]"
) -> "list[str]":
    import board
    import busio

    try:
        bus = busio.I2C(getattr(board, clock), getattr(board, data))
    except (RuntimeError, ValueError):  # no pull-ups, or the pins are taken
        return list(addresses)
    try:
        bus.try_lock()
        missing = [job for job in addresses if not bus.probe(addresses[job])]
        if missing:  # even selecting a register could be a command to an unknown chip
            return missing
        value = bytearray(1)
        for job, (register, expected) in ids.items():
            try:
                bus.writeto_then_readfrom(addresses[job], bytes((register,)), value)
            except OSError:
                value[0] = expected ^ 1
            if value[0] != expected:
                missing.append(job)
        return missing
    finally:
        bus.deinit()
