"""The training loop."""

from collections.abc import Callable

import cv2
import numpy as np
import torch
from torch.utils.data import DataLoader, Dataset

from ...core.detection.network import Network
from .objective import loss_of, targets_for
from .scenes import SceneMaker

BATCH = 24
WARM_UP = 0.01


class Batches(Dataset):
    """Batch `n` depends only on the seed and `n`, whichever process makes it."""

    def __init__(self, scenes: SceneMaker, count: int, seed: int) -> None:
        self.scenes, self.count, self.seed = scenes, count, seed

    def __len__(self) -> int:
        return self.count

    def __getitem__(self, index: int) -> tuple[np.ndarray, np.ndarray]:
        random = np.random.default_rng([self.seed, index])
        made = [self.scenes.make(random) for _ in range(BATCH)]
        return np.stack([scene.pixels for scene, _ in made]), np.stack([targets_for(*each) for each in made])


def new_network(seed: int) -> Network:
    torch.manual_seed(seed)
    network = Network()
    with torch.no_grad():
        network.head.weight *= 0.1
        network.head.get_parameter("bias")[:8] = -4
    return network


def fit(network: Network, batches: Batches, device: str, on_step: Callable[[float], None]) -> None:
    """Train in place, one step a batch, and tell `on_step` each step's loss."""
    cv2.setNumThreads(0)
    workers = max(1, torch.get_num_threads() // 2)
    torch.set_num_threads(workers)
    network.to(device, memory_format=torch.channels_last).train()  # type: ignore[call-overload]
    # Muon takes matrices only, so it gets flat views that share the kernels' memory.
    kernels = [weight for weight in network.parameters() if weight.shape[2:] == (3, 3)]
    matrices = [_as_matrix(kernel.detach()) for kernel in kernels]
    others = [weight for weight in network.parameters() if weight.shape[2:] != (3, 3)]
    optimisers = [
        torch.optim.Muon(matrices, lr=2e-3, weight_decay=0.08, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW(others, lr=2e-3, weight_decay=0.01),
    ]
    schedules = [torch.optim.lr_scheduler.LambdaLR(o, lambda step: _pace(step / len(batches))) for o in optimisers]
    for pixels, targets in DataLoader(batches, batch_size=None, num_workers=workers):
        with torch.autocast(device, torch.bfloat16):
            output = network(pixels.to(device).permute(0, 3, 1, 2).to(torch.bfloat16))
        loss = loss_of(output, targets.to(device))
        network.zero_grad()
        loss.backward()
        for kernel, matrix in zip(kernels, matrices, strict=True):
            matrix.grad = _as_matrix(torch.as_tensor(kernel.grad))
        for optimiser, schedule in zip(optimisers, schedules, strict=True):
            optimiser.step()
            schedule.step()
        on_step(loss.item())
    network.cpu().eval()


def _as_matrix(kernel: torch.Tensor) -> torch.Tensor:
    return kernel.permute(0, 2, 3, 1).view(len(kernel), -1)


def _pace(done: float) -> float:
    return min(0.02 + done / WARM_UP, 1, (1 - done) / 0.7)
