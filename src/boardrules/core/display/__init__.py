"""Text in columns, and SVG."""
