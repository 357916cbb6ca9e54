"""Hides the drive from the PC, unless a button is held for 3 s while switching on.

Print nothing here: output that changes is written to the drive.
"""

import storage
import supervisor
import usb_hid
import usb_midi

usb_hid.disable()
usb_midi.disable()
# Left on, it prints a window title when a PC opens the port or the radio switches. That stops the
# game for 50 ms the first time, and for good if the PC does not read.
supervisor.status_bar.console = False

# An interrupted update may have left lib/ broken. The drive must still become writable, so that
# `sketchglass install` can repair it.
try:
    with open("/unit.txt") as file:
        product = "Sketchglass " + ("pad" if "pad" in file.read() else "table")
    supervisor.set_usb_identification(manufacturer="Sketchglass", product=product)

    from sketchglass.boards import power

    show_drive = power.button_held_at_power_on()
except Exception:
    show_drive = False

if show_drive:
    power.leave_note(power.SERVICE_START)
else:
    storage.disable_usb_drive()
    storage.remount("/", readonly=False)
    try:
        from sketchglass.store import swap

        if swap.finish():
            power.leave_note(power.UPLOAD_CUT_SHORT)
    except Exception:
        pass
