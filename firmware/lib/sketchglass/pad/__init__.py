"""The headband pad: touch to ink, and what the table unit asks it to show."""
