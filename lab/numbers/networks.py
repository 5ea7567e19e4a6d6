"""The reader's two networks, and what each is taught. Both take BGR from 0 to 255, as NCHW."""

import torch
from torch import nn
from torch.nn import functional

from ...core.detection.network import layer
from ...core.numbers.crops import SIDE
from .samples import UNLABELLED

# Some real people do show a number. So this share of them, those most like it, is not held against the finder.
EXCUSED = 0.45


class Finder(nn.Module):
    """Maps crops to the logit that a number shows, and x and y of the middles of its top and its bottom.

    Each cell of a 5 x 5 grid answers, and those that see a number have the say.
    """

    cells: torch.Tensor

    def __init__(self) -> None:
        super().__init__()
        stem = nn.Sequential(nn.Conv2d(3, 16, 4, 2, bias=False), nn.BatchNorm2d(16), nn.ReLU(inplace=True))
        self.features = nn.Sequential(stem, layer(16, 24, 3, 2), layer(24, 32, 3, 2), layer(32, 32), layer(32, 32))
        self.head = nn.Conv2d(32, 6, 1)
        y, x = torch.cartesian_prod(*[(torch.arange(5) + 0.5) * SIDE / 5] * 2).T
        self.register_buffer("cells", torch.stack([0 * x, x, y - 6, x, y + 6]))

    def forward(self, crops: torch.Tensor) -> torch.Tensor:
        answers = self.head(self.features(_levelled(crops))).flatten(2).float()
        return (answers[:, :1].softmax(dim=2) * (2 * answers[:, 1:] + self.cells)).sum(dim=2)


class Speller(nn.Module):
    """Maps upright patches to 21 logits: that a number shows, its tens (0 for none) and its units."""

    def __init__(self) -> None:
        super().__init__()
        self.features = nn.Sequential(
            layer(3, 16), layer(16, 32, 3, 2), layer(32, 32), layer(32, 64, 3, 2), layer(64, 64), layer(64, 96, 3, 2)
        )
        self.head = nn.Linear(96 * 3 * 3, 21)

    def forward(self, patches: torch.Tensor) -> torch.Tensor:
        return self.head(0.3 * self.features(_levelled(patches)).flatten(1)).float()


def _levelled(pixels: torch.Tensor) -> torch.Tensor:
    """Every picture with the same mean colour and contrast."""
    pixels = pixels - pixels.mean(dim=(2, 3), keepdim=True)
    return pixels * ((pixels * pixels).mean(dim=(1, 2, 3), keepdim=True) + 25).rsqrt()


def finding_loss(answers: torch.Tensor, numbers: torch.Tensor, places: torch.Tensor) -> torch.Tensor:
    shown, unlabelled = numbers >= 0, numbers == UNLABELLED
    showing = functional.binary_cross_entropy_with_logits(answers[:, 0], shown.float(), reduction="none")
    held = showing[unlabelled].sort().values[: round((1 - EXCUSED) * int(unlabelled.sum()))]
    misplacing = functional.smooth_l1_loss(answers[shown, 1:], places[shown].flatten(1), reduction="sum")
    return (showing[~unlabelled].sum() + held.sum() + 0.3 * misplacing) / len(numbers)


def spelling_loss(logits: torch.Tensor, numbers: torch.Tensor) -> torch.Tensor:
    shown = numbers >= 0
    showing = functional.binary_cross_entropy_with_logits(logits[:, 0], shown.float(), reduction="sum")
    tens = functional.cross_entropy(logits[shown, 1:11], numbers[shown] // 10, reduction="sum")
    units = functional.cross_entropy(logits[shown, 11:], numbers[shown] % 10, reduction="sum")
    return (showing + tens + units) / len(numbers)
