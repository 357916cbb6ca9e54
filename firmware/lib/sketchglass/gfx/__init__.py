"""Anti-aliased text and shapes on displayio bitmaps, for every screen."""
