"""The table unit on a 320x480 touch LCD."""
