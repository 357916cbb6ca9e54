"""A small ray caster: soft daylight on coloured meshes, on the CPU, the same on every run."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from embreex.mesh_construction import TriangleMesh
from embreex.rtcore_scene import EmbreeScene
from numpy.typing import NDArray
from PIL import Image, ImageColor
from scipy.ndimage import gaussian_filter, zoom
from trimesh import Trimesh
from trimesh.graph import smooth_shade

Array = NDArray[Any]
PAPER = (250, 248, 244)
SKY_RAYS = 20
FINE = 2  # samples a pixel, each way
GAMMA = 2.2


@dataclass(frozen=True)
class Screen:
    corners: Array  # top left, top right, bottom left
    image: Image.Image


def _unit(vector: Array) -> Array:
    return np.asarray(vector / np.linalg.norm(vector, axis=-1, keepdims=True))


def _linear(colour: Any) -> Array:
    return np.asarray((np.asarray(colour, dtype=np.float32) / 255) ** GAMMA)


class Camera:
    """Looks from the direction `eye` without perspective, and frames `points`."""

    def __init__(
        self, eye: Array, up: Array, points: Array, size: tuple[int, int], margin: float
    ) -> None:
        self.eye, self.up, self.size = _unit(eye), _unit(up), size
        self.right = _unit(np.cross(self.up, self.eye))
        self.down = np.cross(self.right, self.eye)
        flat = points @ np.array([self.right, self.down]).T
        low, high = flat.min(axis=0), flat.max(axis=0)
        self.middle = (low + high) / 2
        self.mm_per_pixel = float(max((high - low) / (np.array(size) * (1 - 2 * margin))))

    def pixel(self, point: Array) -> tuple[float, float]:
        flat = np.array([point @ self.right, point @ self.down])
        x, y = (flat - self.middle) / self.mm_per_pixel + np.array(self.size) / 2
        return float(x), float(y)

    def origins(self) -> Array:
        x, y = (
            (np.arange(count * FINE) / FINE - count / 2) * self.mm_per_pixel + middle
            for count, middle in zip(self.size, self.middle, strict=True)
        )
        grid = x[None, :, None] * self.right + y[:, None, None] * self.down + 600 * self.eye
        return np.asarray(grid, dtype=np.float32).reshape(-1, 3)


def _cast(scene: Any, origins: Array, direction: Array, **how: Any) -> Any:
    directions = np.tile(direction.astype(np.float32), (len(origins), 1))
    return scene.run(np.ascontiguousarray(origins, dtype=np.float32), directions, **how)


def _sky(camera: Camera) -> Array:
    """Directions spread evenly round one that is above and a little left of the viewer."""
    main = _unit(camera.up + 0.9 * camera.eye - 0.35 * camera.right)
    side = _unit(np.cross(main, camera.right))
    steps = np.arange(SKY_RAYS) + 0.5
    spread, turn = 0.85 * np.sqrt(steps / SKY_RAYS), steps * np.pi * (3 - np.sqrt(5))
    ring = np.outer(np.cos(turn), side) + np.outer(np.sin(turn), np.cross(main, side))
    return _unit(main + spread[:, None] * ring)


def _daylight(scene: Any, camera: Camera, points: Array, normals: Array, solid: Array) -> Array:
    """How much of the sky each sample sees. Cast once a pixel, since shadows are soft."""
    width, height = camera.size
    coarse = np.arange(len(points)).reshape(height * FINE, -1)[::FINE, ::FINE].ravel()
    starts, facing = (points + 0.1 * normals)[coarse], normals[coarse]
    seen, whole = np.full(len(coarse), 0.05), np.full(len(coarse), 0.05)
    for direction in _sky(camera):
        weight = np.clip(facing @ direction, 0, None)
        seen += weight * (_cast(scene, starts, direction, query="OCCLUDED") < 0)
        whole += weight
    share, on_part = (seen / whole).reshape(height, width), solid[coarse].reshape(height, width)
    blurred = []
    for mask, radius in ((on_part, 1.5), (~on_part, 9.0)):
        total = gaussian_filter(mask.astype(float), radius) + 1e-6
        soft = (gaussian_filter(share * mask, radius) + 1e-6) / total
        blurred.append(zoom(soft, FINE, order=1).ravel())
    return np.asarray(np.where(solid, blurred[0], blurred[1]))


def _paint_screen(colours: Array, points: Array, screen: Screen) -> None:
    origin, top_right, bottom_left = screen.corners
    across, down = top_right - origin, bottom_left - origin
    offset = points - origin
    u, v = offset @ across / (across @ across), offset @ down / (down @ down)
    on_glass = np.abs(offset @ _unit(np.cross(across, down))) < 0.02
    lit = on_glass & (u >= 0) & (u < 1) & (v >= 0) & (v < 1)
    image = _linear(screen.image.convert("RGB"))
    rows, columns = (v[lit] * image.shape[0]).astype(int), (u[lit] * image.shape[1]).astype(int)
    colours[lit] = image[rows, columns]


def render(
    bodies: list[tuple[Trimesh, str]], camera: Camera, screen: Screen | None, floor: bool
) -> Image.Image:
    """With `floor`, the bodies rest on a table that takes their shadow."""
    smooth = [smooth_shade(mesh, angle=0.45, facet_minarea=None) for mesh, _ in bodies]
    triangles = np.concatenate([mesh.triangles for mesh in smooth]).astype(np.float32)
    corner_normals = np.concatenate([_corner_normals(mesh) for mesh in smooth])
    paints = _linear([ImageColor.getrgb(colour) for _, colour in bodies])
    paint = np.repeat(paints, [len(mesh.faces) for mesh in smooth], axis=0)
    scene = EmbreeScene()
    TriangleMesh(scene, triangles)

    origins = camera.origins()
    hits = _cast(scene, origins, -camera.eye, output=1)
    solid = hits["primID"] >= 0
    face, u, v = hits["primID"][solid], hits["u"][solid], hits["v"][solid]
    to_floor = (origins @ camera.up - (triangles @ camera.up).min()) / (camera.eye @ camera.up)
    distance = np.where(solid, hits["tfar"], to_floor if floor else 0)
    points = origins - distance[:, None] * camera.eye
    facing = _unit(np.einsum("nc,ncx->nx", np.stack([1 - u - v, u, v], 1), corner_normals[face]))
    normals = np.tile(camera.up, (len(points), 1))
    normals[solid] = facing

    daylight = _daylight(scene, camera, points, normals, solid)
    key = _unit(0.8 * camera.up + 0.75 * camera.eye - 0.55 * camera.right)
    direct = np.clip(facing @ key, 0, None) * (0.3 + 0.7 * daylight[solid])
    light = (0.2 + 0.3 * np.abs(facing @ camera.eye)) * (
        0.5 + 0.5 * daylight[solid]
    ) + 0.75 * direct
    sheen = 0.1 * np.clip(facing @ _unit(key + camera.eye), 0, None) ** 30 * daylight[solid]
    lit = paint[face] * light[:, None] + sheen[:, None]
    if screen:
        _paint_screen(lit, points[solid], screen)
    shadow = 0.5 + 0.5 * daylight if floor else np.ones(len(points))
    colours = _linear(PAPER) * shadow[:, None]
    colours[solid] = lit
    pixels = (np.clip(colours, 0, 1) ** (1 / GAMMA) * 255).round().astype(np.uint8)
    return Image.fromarray(pixels.reshape(camera.size[1] * FINE, -1, 3)).reduce(FINE)


def _corner_normals(mesh: Trimesh) -> Array:
    """Weighted by area, so that a large flat face stays flat beside a small curved one."""
    total = np.zeros_like(mesh.vertices)
    np.add.at(total, mesh.faces, mesh.triangles_cross[:, None, :])
    return _unit(total[mesh.faces] + 1e-9)
