"""The training loop."""

from collections.abc import Callable

import cv2
import numpy as np
import torch
from torch.utils.data import DataLoader, Dataset

from ...core.detection.network import Network
from ..optimiser import Optimiser, quick_precision
from .objective import loss_of, targets_for
from .scenes import SceneMaker

BATCH = 24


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
    optimiser = Optimiser(network, len(batches), 2e-3)
    for pixels, targets in DataLoader(batches, batch_size=None, num_workers=workers):
        with quick_precision(device):
            output = network(pixels.to(device).permute(0, 3, 1, 2).float())
        loss = loss_of(output, targets.to(device))
        optimiser.step(loss)
        on_step(loss.item())
    network.cpu().eval()
