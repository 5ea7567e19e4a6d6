"""The same scene as another camera would film it in other light."""

import cv2
import numpy as np

LEVELS = np.linspace(0, 1, 256)[:, None]


def refilm(pixels: np.ndarray, random: np.random.Generator) -> np.ndarray:
    steps = ((_shade, 0.2), (_tint, 0.8), (_expose, 0.9), (_focus, 0.55), (_grain, 0.25), (_compress, 0.4))
    for step, chance in steps:
        if random.random() < chance:
            pixels = step(pixels, random)
    return pixels


def _shade(pixels: np.ndarray, random: np.random.Generator) -> np.ndarray:
    light = np.full(pixels.shape, 255, np.uint8)
    corners = (random.uniform(-0.7, 1.7, (3, 2)) * pixels.shape[1::-1]).astype(np.int32)
    cv2.fillConvexPoly(light, corners, (random.uniform(80, 190) * np.array([1.15, 1, 0.92])).tolist())
    return cv2.multiply(pixels, cv2.blur(light, (5, 5)), scale=1 / 255)


def _tint(pixels: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """Turn hues about the grey axis and change the saturation."""
    angle = random.normal(0, 0.25) if random.random() < 0.85 else random.uniform(-np.pi, np.pi)
    turn = cv2.Rodrigues(np.full(3, angle / np.sqrt(3)))[0]
    grey = np.full((3, 3), 1 / 3)
    return cv2.transform(pixels, grey + np.exp(random.normal(0, 0.35)) * (turn - grey))


def _expose(pixels: np.ndarray, random: np.random.Generator) -> np.ndarray:
    gain = np.exp(random.normal(0, 0.25) + random.normal(0, 0.07, 3))
    curve = gain * LEVELS ** np.exp(random.normal(0, 0.25))
    haze = random.uniform(-0.1, 0.25) * (random.random() < 0.4)
    return cv2.LUT(pixels, (255 * np.clip(curve + haze * (0.7 - curve), 0, 1)).astype(np.uint8)[None])


def _focus(pixels: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """Blur, or sharpen as surveillance cameras do."""
    sigma = random.uniform(0.4, 1.2)
    blurred = cv2.GaussianBlur(pixels, (7, 5), sigmaX=sigma * random.uniform(1, 1.5), sigmaY=sigma)
    sharpen = random.uniform(0.3, 2) if random.random() < 0.5 else -1
    return cv2.addWeighted(pixels, 1 + sharpen, blurred, -sharpen, 0)


def _grain(pixels: np.ndarray, random: np.random.Generator) -> np.ndarray:
    strength = random.uniform(0.02, 0.12)
    noise = random.integers(0, 256, pixels.shape, np.uint8)
    return cv2.addWeighted(pixels, 1, noise, strength, -128 * strength)


def _compress(pixels: np.ndarray, random: np.random.Generator) -> np.ndarray:
    encoded = cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, int(random.integers(25, 90))])[1]
    return np.asarray(cv2.imdecode(encoded, cv2.IMREAD_COLOR))
