"""Code that is sent to a board's REPL as source. It keeps to the firmware's language subset."""
