"""How our convolutional networks learn: Muon for the 3 x 3 kernels, AdamW for the rest."""

import torch
from torch import nn

WARM_UP = 0.01


class Optimiser:
    def __init__(self, network: nn.Module, steps: int, rate: float) -> None:
        """The network must be in channels-last order."""
        self._network = network
        # Muon takes matrices only, so it gets flat views that share the kernels' memory.
        self._kernels = [weight for weight in network.parameters() if weight.shape[2:] == (3, 3)]
        self._matrices = [_as_matrix(kernel.detach()) for kernel in self._kernels]
        others = [weight for weight in network.parameters() if weight.shape[2:] != (3, 3)]
        optimisers = [
            torch.optim.Muon(self._matrices, lr=rate, weight_decay=0.08, adjust_lr_fn="match_rms_adamw"),
            torch.optim.AdamW(others, lr=rate, weight_decay=0.01),
        ]
        self._schedules = [torch.optim.lr_scheduler.LambdaLR(o, lambda step: _pace(step / steps)) for o in optimisers]

    def step(self, loss: torch.Tensor) -> None:
        self._network.zero_grad()
        loss.backward()
        for kernel, matrix in zip(self._kernels, self._matrices, strict=True):
            matrix.grad = _as_matrix(torch.as_tensor(kernel.grad))
        for schedule in self._schedules:
            schedule.optimizer.step()
            schedule.step()


def _as_matrix(kernel: torch.Tensor) -> torch.Tensor:
    return kernel.permute(0, 2, 3, 1).view(len(kernel), -1)


def _pace(done: float) -> float:
    return min(0.02 + done / WARM_UP, 1, (1 - done) / 0.7)
