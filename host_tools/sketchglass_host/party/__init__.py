"""The table unit on a laptop: a big screen, a page for the host, and one for the guests."""
