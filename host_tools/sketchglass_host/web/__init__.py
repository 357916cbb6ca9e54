"""What the simulator's pages and the party's share: guards, listeners, links and looks."""
