"""The one kind of failure that users are meant to read."""


class UserError(Exception):
    """Names the cause and the next step. The command line prints it without a traceback."""
