"""The table unit on an e-ink panel with four buttons and four lights."""
