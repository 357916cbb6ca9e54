"""Takes plugged-in boards to a paired, tested kit (docs/builders/setup.md).

Nothing here prints or reads the keyboard: all talk with the user goes through a `Guide`.
"""

from sketchglass_host.setup.guide import Guide, Question
from sketchglass_host.setup.steps import Options, Outcome, set_up

__all__ = ["Guide", "Options", "Outcome", "Question", "set_up"]
