"""The cases as geometry: they print, the parts fit, and the pad is safe to wear."""

from functools import cache
from itertools import combinations

import numpy as np
import pytest

pytest.importorskip("build123d", reason="needs the hardware extra")

import trimesh
from manifold3d import Error, Manifold, Mesh

from sketchglass_hardware import HARDWARE, bom, meshes
from sketchglass_hardware import dimensions as d
from sketchglass_hardware.cases import bought, button, eink, lcd, pad, plate, strap, wing_mount
from sketchglass_hardware.cases.model import around, box, rod

FILES = sorted(row["number"] for row in bom.read() if row["maker"] == "printed")
UNITS = meshes.BUILDERS
TOUCHING = 0.05  # cubic mm: facets on curved faces that meet
LAYER, STEEPEST, LONGEST_BRIDGE = 0.2, np.radians(50), 28


def from_mesh(mesh):
    made = Manifold(Mesh(np.array(mesh.vertices, np.float32), np.array(mesh.faces, np.uint32)))
    assert made.status() == Error.NoError and made.volume() > 0
    return made


def from_solid(solid):
    return from_mesh(meshes.mesh(solid))


@cache
def pieces(unit):
    return {
        piece.name: sum((from_solid(solid) for solid, _ in piece.bodies), Manifold())
        for piece in meshes.unit(unit).pieces
    }


def overlap(a, b):
    return (a ^ b).volume()


def hit_by(solid, unit):
    return {name for name, piece in pieces(unit).items() if overlap(solid, piece) > TOUCHING}


def shipped(file):
    return trimesh.load_mesh(HARDWARE / "stl" / file)


def drooping(part):
    """Heights at which a layer is neither carried by the one below nor a bridge."""
    heights = np.arange(LAYER / 2 + 0.003, part.bounding_box()[5], LAYER)
    layers = [part.slice(z) for z in heights]
    found = []
    for z, below, layer in zip(heights[1:], layers, layers[1:], strict=False):
        carried = layer ^ below.offset(LAYER * np.tan(STEEPEST))
        # Less than a tenth of a millimetre wide is a facet, not an overhang.
        loose = [p for p in (layer - carried).decompose() if p.offset(-0.04).area() > 0]
        if not all(is_bridge(patch, carried, 0) or is_bridge(patch, carried, 1) for patch in loose):
            found.append(round(float(z), 1))
    return found


def is_bridge(patch, carried, axis):
    bounds = patch.bounds()
    steps = [np.eye(2)[axis] * step for step in (0.05, -0.05)]
    ends = [patch.translate(step) - patch for step in steps]
    anchored = all((end ^ carried).area() > 0.8 * end.area() for end in ends)
    return anchored and bounds[axis + 2] - bounds[axis] <= LONGEST_BRIDGE


def test_the_parts_list_names_exactly_the_parts_that_are_built():
    assert sorted(path.name for path in (HARDWARE / "stl").iterdir()) == FILES
    for unit in UNITS:
        rows = [row for row in bom.read() if row["unit"] == unit]
        listed = [row["number"] for row in rows for _ in range(int(row["quantity"]))]
        built = [f"{piece.file}.stl" for piece in meshes.unit(unit).pieces if piece.file]
        assert sorted(built) == sorted(number for number in listed if number.endswith(".stl"))
        screws = meshes.unit(unit).screws
        (row,) = [row for row in rows if row["part"].startswith("Screw")]
        assert int(row["quantity"]) == len(screws)
        assert all(screw.size.name in row["part"] for screw in screws)


@pytest.mark.parametrize("file", FILES)
def test_the_stl_file_and_its_listed_mass_are_up_to_date(file):
    stored, built = shipped(file), meshes.print_meshes()[file.removesuffix(".stl")]
    assert stored.volume == pytest.approx(built.volume, rel=5e-4), "run `make hardware`"
    assert stored.bounds == pytest.approx(built.bounds, abs=0.02)
    assert stored.center_mass == pytest.approx(built.center_mass, abs=0.01)
    (row,) = [row for row in bom.read() if row["number"] == file]
    assert float(row["grams_each"]) == pytest.approx(meshes.solid_grams(stored), abs=0.06)


@pytest.mark.parametrize("file", FILES)
def test_the_mesh_is_one_watertight_body_that_fits_the_bed(file):
    mesh = shipped(file)
    assert mesh.is_volume and mesh.body_count == 1
    assert max(mesh.extents) <= d.BED == 180
    assert mesh.bounds[0][2] == 0


@pytest.mark.parametrize("file", FILES)
def test_it_prints_without_supports(file):
    part = from_mesh(shipped(file))
    assert part.slice(LAYER / 2).area() > 100
    assert drooping(part) == []


def test_the_overhang_check_tells_a_bridge_from_a_ledge():
    def block(x, z):
        return from_solid(box(x, (0, 5), z))

    post = block((0, 2), (0, 4))
    assert drooping(post + block((0, 20), (4, 5)) + block((18, 20), (0, 4))) == []
    assert drooping(post + block((0, 40), (4, 5)) + block((38, 40), (0, 4))) == [4.1]
    assert drooping(post + block((0, 3), (4, 5))) == [4.1]
    assert drooping(Manifold.cylinder(2, 5, 7)) == []
    assert drooping(Manifold.cylinder(2, 5, 9)) != []


@pytest.mark.parametrize("unit", UNITS)
def test_no_part_cuts_a_wall_or_another_part(unit):
    pairs = combinations(pieces(unit).items(), 2)
    clashes = {(a, b): round(overlap(one, other), 2) for (a, one), (b, other) in pairs}
    assert {pair: size for pair, size in clashes.items() if size > TOUCHING} == {}


@pytest.mark.parametrize("unit", UNITS)
def test_plugs_fingers_and_a_swollen_cell_have_room(unit):
    for name, space in meshes.unit(unit).room.items():
        expected = {"strap"} if unit.endswith("pad") and name == "USB plug" else set()
        assert hit_by(from_solid(space), unit) == expected, name


@pytest.mark.parametrize("unit", UNITS)
def test_holes_line_up_and_every_screw_bites(unit):
    for screw in meshes.unit(unit).screws:
        size, parts = screw.size, pieces(unit)
        assert hit_by(from_solid(screw.solid()), unit) == set(), screw
        thread = from_solid(rod(screw.seat, screw.direction, size.diameter - 0.05, size.length))
        assert hit_by(thread, unit) == {screw.into}, screw
        ring = np.pi / 4 * ((size.diameter - 0.05) ** 2 - size.pilot**2)
        assert overlap(thread, parts[screw.into]) / ring > 1.5 * size.diameter, screw
        under_head = from_solid(rod(screw.seat, screw.direction, size.head, 0.5))
        assert overlap(under_head, parts[screw.through]) > 2, screw


@pytest.mark.parametrize(
    ("unit", "moving", "way_out", "not_yet_in"),
    [
        ("pad", {"back", "cell", "switch", "foam"}, (0, 0, -1), {"strap"}),
        ("waveshare-pad", {"board"}, (0, 0, 1), {"strap"}),
        ("waveshare-pad", {"cell"}, (0, 0, 1), {"board"}),
        ("pad", {"cell"}, (-1, 0, 0), {"shell"}),
        (
            "pad",
            {"wing", "Feather"},
            (0, 0, -1),
            {"back", "cell", "switch", "foam", "strap", "on/off slider"},
        ),
        (
            "lcd",
            {"shell", "wing", "Feather", "piezo", "top button", "bottom button"},
            (0, 0, 1),
            set(),
        ),
        ("eink", {"MagTag", "frame"}, (0, 0, 1), set()),
    ],
)
def test_parts_slide_into_place(unit, moving, way_out, not_yet_in):
    parts = pieces(unit)
    rest = sum((parts[name] for name in parts.keys() - moving - not_yet_in), Manifold())
    group = sum((parts[name] for name in moving), Manifold())
    for distance in range(1, 60, 2):
        assert overlap(group.translate(np.array(way_out) * distance), rest) < TOUCHING, distance


@pytest.mark.parametrize(
    ("unit", "cap", "switch", "outwards"),
    [
        ("pad", "erase button", "switch", (1, 0, 0)),
        ("lcd", "top button", "top switch", (0, 1, 0)),
        ("lcd", "bottom button", "bottom switch", (0, -1, 0)),
    ],
)
def test_a_button_presses_its_switch_and_cannot_fall_out(unit, cap, switch, outwards):
    def moved(name, distance):
        return hit_by(pieces(unit)[name].translate(np.array(outwards) * distance), unit) - {name}

    assert moved(cap, -button.SLACK - 0.5) == {switch}
    assert moved(switch, 0) == set(), "its pegs must not stand on a rib"
    assert moved(switch, -0.2) == {"back"}
    assert moved(cap, 0.5) == {"shell"}


@pytest.mark.parametrize(
    ("unit", "case", "wall"),
    [("pad", wing_mount, pad.ENDS[1] + pad.WALL), ("waveshare-pad", plate, plate.SLOT_Y)],
)
def test_the_strap_covers_the_usb_opening_wherever_it_lies_in_its_slot(unit, case, wall):
    opening = from_solid(box(case.USB_OPENING_X, (wall, wall + 40), case.USB_OPENING_Z))
    whole = opening.rotate((90, 0, 0)).project().area()
    play = (strap.SLOT_WIDTH - d.STRAP_WIDTH) / 2
    for shift in (-play, 0, play):
        across = opening ^ pieces(unit)["strap"].translate((shift, 0, 0))
        assert across.rotate((90, 0, 0)).project().area() == pytest.approx(whole)


def test_the_pads_slider_works_the_switch_from_outside_and_stays_on_its_knob():
    slider = pieces("pad")["on/off slider"]

    def moved(*shift):
        return hit_by(slider.translate(shift), "pad") - {"on/off slider"}

    assert slider.bounding_box()[1] < pad.ENDS[0] - pad.WALL - 2.5
    for side in (-1, 1):
        assert moved(side * (d.POWER_TRAVEL / 2 + d.GAP), 0, 0) == {"wing"}
    assert "back" in moved(0, 0, -d.POWER_KNOB_HEIGHT / 2)


@pytest.mark.parametrize(
    ("unit", "cover", "reset", "outwards"),
    [
        ("pad", "shell", (sum(bought.RESET_X) / 2, -bought.USB_END, -1.75), (0, -1, 0)),
        ("waveshare-pad", "plate", (bought.WS_KEY_TIP, plate.RESET_Y, d.WS_KEY_Z), (1, 0, 0)),
    ],
)
def test_a_paper_clip_reaches_reset_and_a_finger_does_not(unit, cover, reset, outwards):
    assert hit_by(from_solid(rod(reset, outwards, 1.2, 20)), unit) == set()
    assert hit_by(from_solid(rod(reset, outwards, 3, 20)), unit) == {cover}


@pytest.mark.parametrize(("unit", "least"), [("pad", 6.4), ("waveshare-pad", 5.4)])
def test_the_cell_keeps_its_distance_from_the_skin(unit, least):
    middle = (pad.MIDDLE, pad.HEAD_Z) if unit == "pad" else (0, plate.HEAD_Z)
    head = rod((-60, *middle), (1, 0, 0), 2 * (d.FOREHEAD_RADIUS - d.FOAM), 120)
    assert pieces(unit)["cell"].min_gap(from_solid(head), 20) > least


def test_the_waveshare_pads_cell_is_shut_in_by_the_plate_and_the_makers_case():
    parts = pieces("waveshare-pad")
    air = Manifold.cube((200, 200, 200), True) - parts["board"] - parts["plate"]
    (pocket,) = [room for room in air.decompose() if 0 < room.volume() < 100**3]
    assert overlap(pocket, parts["cell"]) == pytest.approx(parts["cell"].volume())


def test_the_pads_cell_faces_only_walls_but_for_the_notch_its_leads_leave_by():
    def as_trimesh(part):
        mesh = part.to_mesh()
        return trimesh.Trimesh(mesh.vert_properties, mesh.tri_verts)

    parts = pieces("pad")
    cell, case = as_trimesh(parts["cell"]), as_trimesh(parts["shell"] + parts["back"])
    points, faces = trimesh.sample.sample_surface(cell, 3000, seed=1)
    hits, rays, _ = case.ray.intersects_location(
        points, cell.face_normals[faces], multiple_hits=False
    )
    walled = rays[np.linalg.norm(hits - points[rays], axis=1) < 3]
    exposed = np.delete(points, walled, axis=0)
    assert len(exposed) < 0.01 * len(points)
    assert (exposed[:, 0] < 5 - d.CELL_LENGTH / 2).all()


def test_the_pads_rim_stands_above_the_glass_with_a_notch_at_each_middle():
    rim = pieces("pad")["shell"].slice(bought.GLASS_FACE + 1)

    def solid_at(x, y):
        return (Manifold.cube((0.2, 0.2, 1), True).translate((x, y, 0)).slice(0) ^ rim).area() > 0

    for side, x, y in zip((-1, 1), wing_mount.WINDOW_X, wing_mount.WINDOW_Y, strict=True):
        assert [solid_at(x + side * 1.5, d.PICTURE_Y + n) for n in (-5, 0, 5)] == [1, 0, 1]
        assert [solid_at(n, y + side * 1.5) for n in (-5, 0, 5)] == [1, 0, 1]


@pytest.mark.parametrize("turn", [90, -90])
def test_the_lcd_unit_stands_on_either_end_with_the_lower_button_clear(turn):
    parts = {name: part.rotate((turn, 0, 0)) for name, part in pieces("lcd").items()}
    case = parts.pop("shell") + parts.pop("back")
    table = case.bounding_box()[2]
    assert all(part.bounding_box()[2] > table + 1 for part in parts.values())
    left, front, right, back = case.slice(table + 0.05).bounds()
    assert right - left > 2 * lcd.HALF_WIDTH and back - front > 45


def test_pressing_the_magtags_buttons_does_not_tip_its_stand():
    line = box(around(0, 50), around(d.MAGTAG_BUTTON_Y, 1), (-80, 0))
    on_table = from_solid(eink.ON_TABLE * line).slice(0.1)
    stand = next(piece for piece in meshes.unit("eink").pieces if piece.name == "stand")
    foot = from_solid(eink.ON_TABLE * stand.bodies[0][0]).slice(0.1)
    assert on_table.area() > 0 and (on_table - foot.offset(-5)).area() == 0
