"""What the network should answer for a scene, and how wrong its answer is."""

import numpy as np
import torch
from torch.nn import functional

from ...core.boxes import BALL, centres
from ...core.detection.heatmap import CELL, OFFSET_UNIT, SIZE_UNIT
from .dataset import Still

# People between these heights are neither asked for nor held against the network; taller ones are background.
UNSCORED_HEIGHTS = (96, 120)
MIN_HEIGHTS = (9, 2.5)
HEAT, SCORED, SHAPE, SHAPE_WEIGHT = slice(0, 2), slice(2, 4), slice(4, 8), 8


def targets_for(scene: Still, trust: np.ndarray) -> np.ndarray:
    """Nine planes of cells: heat and its mask for both kinds, the box, and the box's weight."""
    height, width = scene.pixels.shape[:2]
    x, y = np.arange(CELL / 2, width, CELL), np.arange(CELL / 2, height, CELL)[:, None]
    planes = np.zeros((9, len(y), len(x)), np.float32)
    planes[SCORED] = 1
    claimed = np.zeros(planes.shape[1:])
    for (u, v), size, kind, trusted in zip(centres(scene.boxes), scene.boxes[:, 2:], scene.kinds, trust, strict=True):
        if size[1] > UNSCORED_HEIGHTS[1]:
            continue
        spread = np.maximum(size * (0.13, 0.09), 2)
        bump = np.exp(-(((x - u) / spread[0]) ** 2) / 2) * np.exp(-(((y - v) / spread[1]) ** 2) / 2)
        if not (0 < u < width and 0 < v < height and MIN_HEIGHTS[kind] < size[1] < UNSCORED_HEIGHTS[0]):
            planes[SCORED][kind][bump > 0.01] = 0
            continue
        bump /= bump.max()
        planes[kind] = np.maximum(planes[kind], bump)
        rows, columns = np.nonzero((bump > 0.2) & (bump > claimed))
        claimed[rows, columns] = bump[rows, columns]
        planes[4:6, rows, columns] = np.array([u - x[columns], v - y[rows, 0]]) / OFFSET_UNIT
        planes[6:8, rows, columns] = np.log(size / SIZE_UNIT)[:, None]
        planes[SHAPE_WEIGHT, rows, columns] = bump[rows, columns] / bump.sum() * (0.5 if kind == BALL else 1) * trusted
    return planes


def loss_of(output: torch.Tensor, targets: torch.Tensor) -> torch.Tensor:
    """Quality focal loss on the heat, plus each box's error as a share of its size."""
    cells = functional.pixel_shuffle(output, 2)
    logits, heat = cells[:, :2], targets[:, HEAT]
    entropy = functional.binary_cross_entropy_with_logits(logits, heat, reduction="none")
    heat_loss = (entropy * (logits.sigmoid() - heat) ** 2 * targets[:, SCORED]).sum()
    near = targets[:, SHAPE_WEIGHT] > 0
    wanted, given = targets[:, SHAPE].permute(0, 2, 3, 1)[near], cells[:, 2:].permute(0, 2, 3, 1)[near]
    sizes = (wanted[:, 2:].exp() * wanted.new_tensor(SIZE_UNIT)).clamp(min=8)
    error = (given - wanted).abs()
    # Height counts double: it places the feet, and so the depth on the pitch.
    box_error = (error[:, :2] * OFFSET_UNIT / sizes) @ error.new_tensor([2.0, 4.0]) + error[:, 2] + 2 * error[:, 3]
    box_loss = (box_error * targets[:, SHAPE_WEIGHT][near]).sum()
    return (heat_loss + 1.5 * box_loss) / (heat == 1).sum().clamp(min=1)
