from sketchglass.boards.recovery import leave_safe_mode

leave_safe_mode()
