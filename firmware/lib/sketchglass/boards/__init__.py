"""The only code that knows pins and chips."""
