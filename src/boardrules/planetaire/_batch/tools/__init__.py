"""What the kernel is built with: records, compiled functions, sets of bits and the shuffle."""
