"""The radio link. Each unit imports only its own end: `link.table` or `link.pad`."""
