"""Our detector's network. Only training and CUDA import this; CPUs run its OpenVINO export."""

import torch
from torch import nn
from torch.nn import functional

from .heatmap import CHANNELS


def layer(inputs: int, outputs: int, kernel: int = 3, stride: int = 1) -> nn.Sequential:
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, padding=int(kernel == 3), bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class Network(nn.Module):
    """Maps BGR pixels (0 to 255, NCHW, sides a multiple of 16) to the grid that `heatmap` decodes.

    Plain convolutions and ReLU are what INT8 runs fastest. The head works at stride 8 and answers for
    2 x 2 cells, which separates close players as stride 4 would at a quarter of the cost.
    """

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(layer(3, 32, 4, 4), layer(32, 48, 3, 2), layer(48, 48), layer(48, 48))
        self.down = layer(48, 64, 3, 2)
        self.coarse = nn.ModuleList(nn.Sequential(layer(64, 64), layer(64, 64)) for _ in range(2))
        self.up = layer(64, 48, 1)
        self.merge = layer(48, 48)
        self.head = nn.Conv2d(48, 4 * CHANNELS, 1)

    def forward(self, pixels: torch.Tensor) -> torch.Tensor:
        fine = self.fine(pixels)
        coarse = self.down(fine)
        for block in self.coarse:
            coarse = coarse + block(coarse)
        features = self.merge(fine + functional.interpolate(self.up(coarse), scale_factor=2.0))
        # Box sizes need more digits than bfloat16 has.
        with torch.autocast(pixels.device.type, enabled=False):
            return self.head(features.to(self.head.weight.dtype))
