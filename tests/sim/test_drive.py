import pytest

from sketchglass_host.sim.machine.layout import FAT_SECTOR
from support.bare import WRITABLE, reach

BOOT = {"boot.py": WRITABLE}


@pytest.mark.parametrize(
    ("code", "error"),
    [
        ("open('/none')", "[Errno 2] No such file/directory: /none"),
        ("os.stat('/none')", "[Errno 2] No such file/directory"),
        ("os.mkdir('/LIB')", "[Errno 17] File exists"),
        ("os.rmdir('/lib')", "[Errno 13] Permission denied"),
        ("os.remove('/lib')", "[Errno 21] EISDIR"),
        ("open('/a?b', 'w')", "[Errno 22] Invalid argument"),
        ("open('/big', 'wb').write(bytes(960 * 1024))", "[Errno 28] No space left on device"),
    ],
)
def test_errors_are_circuitpythons(bare, code, error):
    assert bare.error("import os", code, files=BOOT) == f"OSError: {error}"


def test_the_drive_is_read_only_unless_boot_py_takes_it(bare):
    assert bare.error("open('/a', 'w')") == "OSError: [Errno 30] Read-only filesystem"
    world, unit = bare.start("import storage\nstorage.remount('/')")
    unit.usb = True
    world.run_until(lambda: unit.errors)
    assert "Cannot remount" in unit.errors[0]


def test_files_take_whole_clusters_and_stay_inside_the_drive(bare):
    code = """
        import os
        before = os.statvfs("/")[3]
        with open("/../../Note.txt", "w") as file:
            file.write("ä" * 257)
        used = before - os.statvfs("/")[3]
        text = open("note.TXT").read(2)
    """
    _, unit = bare.run(code, files=BOOT)
    assert (unit.globals["used"], unit.globals["text"]) == (2, "ää")
    assert (unit.drive / "Note.txt").stat().st_size == 514


@pytest.mark.parametrize("mode", ["wb", "r+b"])
def test_a_cut_costs_an_erase_sector_and_the_drive_if_that_holds_the_allocation_table(bare, mode):
    code = f"go = True\nwith open('/state/a', '{mode}') as file:\n    file.write(b'new' * 400)"
    fates = set()
    for ms in range(20, 260, 40):
        world, unit = bare.start(code, files=BOOT | {"state/a": "old" * 400})
        reach(world, unit, "go")
        world.run(ms)
        unit.power_off()
        file = unit.drive / "state/a"
        if not (unit.drive / "state").exists() and unit.hardware.drive.rewrites[-1] == FAT_SECTOR:
            fates.add("wiped")
        else:
            fates.add("whole" if file.exists() and file.read_bytes() == b"new" * 400 else "hurt")
    assert "hurt" in fates and ("wiped" in fates) == (mode == "wb")


def test_getenv_gives_text(bare):
    settings = '# note\nA = 5 # five\nB = "x\\ty"\nC = "open\n[table]\nD = 1\n'
    code = "import os\nvalues = [os.getenv(key) for key in 'ABCD']"
    _, unit = bare.run(code, files={"settings.toml": settings})
    assert unit.globals["values"] == ["5", "x\ty", None, None]


def test_random_bytes_of_one_size_do_not_depend_on_other_sizes_or_the_display(bare):
    def seed_of(before, **options):
        return bare.run("import os", before, "seed = os.urandom(8)", **options)[1].globals["seed"]

    assert seed_of("") == seed_of("os.urandom(16)", kind="eink")
    assert len({seed_of(""), seed_of("", seed=1), seed_of("", kind="pad")}) == 3
