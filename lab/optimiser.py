"""How our convolutional networks learn: Muon for the 3 x 3 kernels, AdamW for the rest."""

import torch
from torch import nn

WARM_UP = 0.01
MOMENTUM, KERNEL_DECAY = 0.95, 0.08


def quick_precision(device: str) -> torch.autocast:
    """bfloat16, except on a CPU that lacks instructions for it: there it is fifteen times slower than float32."""
    return torch.autocast(device, torch.bfloat16, device != "cpu" or torch.ops.mkldnn._is_mkldnn_bf16_supported())


class Optimiser:
    """PyTorch's own Muon is not used because it always works in bfloat16."""

    def __init__(self, network: nn.Module, steps: int, rate: float) -> None:
        self._network = network
        self._kernels = [weight for weight in network.parameters() if weight.shape[2:] == (3, 3)]
        self._momenta = [torch.zeros_like(kernel) for kernel in self._kernels]
        others = [weight for weight in network.parameters() if weight.shape[2:] != (3, 3)]
        self._adam = torch.optim.AdamW(others, lr=rate, weight_decay=0.01)
        self._schedule = torch.optim.lr_scheduler.LambdaLR(self._adam, lambda step: _pace(step / steps))

    def step(self, loss: torch.Tensor) -> None:
        self._network.zero_grad()
        loss.backward()
        rate = float(self._schedule.get_last_lr()[0])
        for kernel, momentum in zip(self._kernels, self._momenta, strict=True):
            gradient = torch.as_tensor(kernel.grad)
            direction = gradient.lerp(momentum.lerp_(gradient, 1 - MOMENTUM), MOMENTUM).flatten(1)
            size = 0.2 * max(direction.shape) ** 0.5  # That of AdamW's steps.
            kernel.data.mul_(1 - rate * KERNEL_DECAY).sub_(_orthogonal(direction).view_as(kernel), alpha=rate * size)
        self._adam.step()
        self._schedule.step()


def _orthogonal(matrix: torch.Tensor) -> torch.Tensor:
    """The matrix with its singular values brought near 1, by Newton-Schulz steps."""
    matrix = matrix / (matrix.norm() + 1e-7)
    for _ in range(5):
        gram = matrix @ matrix.T
        matrix = 3.4445 * matrix + (2.0315 * gram @ gram - 4.775 * gram) @ matrix
    return matrix


def _pace(done: float) -> float:
    return min(0.02 + done / WARM_UP, 1, (1 - done) / 0.7)
