"""What CircuitPython's interpreter executes for each piece of Python, in processor instructions.

Whole passes and screens were counted on a 32-bit PC build of CircuitPython 10.2.1. How those counts
divide among the constructs is an estimate, which `tools/check_costs.py` holds to the totals.
"""

# `Assumptions.pass_us` is the time of this many instructions: 12 ns each, at its default.
PASS_INSTRUCTIONS = 166_667

PLAIN = 34  # a bytecode that touches only the stack: a local, a constant, small sums, a jump
GLOBAL = 150
BUILT_IN = 450  # looked for among the globals first, and then among the replaced built-ins
ATTRIBUTE = 150
STORE = 200  # of an attribute, a global or an item
METHOD = 400  # looked for in the instance, then up its classes
CALL = 600
KEYWORD = 300  # each keyword argument is matched by name
SUBSCRIPT = 200
NEXT_ITEM = 120
SEARCH = 200  # `in`
IMPORT = 3000  # of a module that is loaded already
EXCEPTION = 2000
ALLOCATION = 350
NEW_MEMBER = 300  # an instance's table of attributes grows, and is hashed again
NEW_TEXT = 600  # making a str, without the search below
# Every new str, and every name in an import, is looked for among all names interned so far.
INTERNED_NAME = 7
FOUND_SHARE = 0.7  # of that search, for a name in a module: it may be there already
ITEM = 60  # of a list, tuple, set or dict that C code builds or goes through
SORTED_ITEM = 700
COPIED_BYTE = 0.8
TEXT_BYTE = 12

# Work of built-in modules, for each byte.
CRC_BYTE = 20
HASH_BYTE = 30
INFLATED_BYTE = 150
JSON_BYTE = 150  # written or read; not counted
BASE64_BYTE = 40  # not counted
USB_WRITE = 5000  # each call, with its transfer and interrupts; not counted

# For each pixel. `Assumptions.bitmap_pixel_us` is the time of FILLED_PIXEL.
FILLED_PIXEL = 55
ARRAY_PIXEL = 66
SKIPPED_PIXEL = 55  # of a blit: with a third of them written, that makes the 75 that was counted
REPLACED_PIXEL = 103
BLIT_PIXEL = 126
LINE_PIXEL = 75  # not counted
READ_PIXEL = 103  # not counted
BITMAP_FILL_PIXEL = 2.3
LAYER_VISIT = 60  # each layer is asked for each bufferful of a refresh; not counted

# The allocator.
BLOCK_BYTES = 16
LONG_INTEGER = 1 << 30  # from here on, an integer is an object of two blocks
SCANNED_BLOCK = 4  # it passes over a block that is in use
COUNTED_BLOCK = 12  # gc.mem_free looks at every block, and so does an overflowed collection
USUAL_SEARCH = 8000  # for more than one block, past gaps that are too small
LARGE_BYTES = 128  # from this size on, the gaps between live objects are too small

# Garbage collection. `Assumptions.collect_us` is the time of COLLECT_INSTRUCTIONS.
COLLECT_INSTRUCTIONS = 8_900_000
MARKED_BUFFER_BYTE = 2.0  # of a bitmap, bytearray or array, which holds no pointers
MARKED_BYTES_BYTE = 5.3  # of bytes, str and ulab arrays, which are searched for pointers
MARKED_OBJECT_BYTE = 6.7
OVERFLOWED_OBJECT_BYTE = 17  # once the mark stack overflows, and the heap is searched again
SWEPT_BYTE = 1.5  # of garbage

# How much longer everything takes than on the ESP32-S3. Published figures run from 1.3 to 2.3.
CHIP_SLOWDOWN = {"ESP32S2": 1.5}
