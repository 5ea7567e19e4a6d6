"""A made-up broadcast whose labels are known: a ground's murmur, singing and cheers under a commentator, with breaks.

Levels are in decibels over the murmur. A plain mix holds only the open recordings, and made-up music in its breaks.
An embellished one, for training, adds the made-up roars, singing, horns and excited voices that the set lacks.
"""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator
from scipy.ndimage import binary_closing, uniform_filter1d

from ...core.sound.blocks import RATE
from ...core.sound.labels import HIGH, LOW, MEDIUM, OTHER, label_number
from . import effects, music, roars
from .effects import STEP, add, at_speed, coloured, faded, gain, levelled, looped, noise, pick, wander
from .sources import Sources
from .truth import Truth
from .voices import Voice

BREAK = 3
# For each kind of stretch, its shortest and longest seconds, and how likely each kind is to follow it.
STRETCHES = {
    LOW: ((6, 30), {MEDIUM: 0.42, HIGH: 0.46, BREAK: 0.12}),
    MEDIUM: ((8, 28), {LOW: 0.7, HIGH: 0.3}),
    HIGH: ((4, 16), {LOW: 0.7, MEDIUM: 0.3}),
    BREAK: ((10, 35), {LOW: 1.0}),
}
FIRST_STRETCH = {LOW: 0.35, MEDIUM: 0.27, HIGH: 0.2, BREAK: 0.18}
SINGING_LEVEL, CHEER_LEVEL, AWAY_CHEER_LEVEL = (2, 11), (8, 18), (3, 7)
AWAY_SHARE = 0.25
SPEAKING_SHARE = 1 / 3  # Of a second, for it to count as speech.


@dataclass(frozen=True)
class Stretch:
    kind: int
    start: int  # In samples.
    length: int
    level: float

    @property
    def place(self) -> slice:
        return slice(self.start, self.start + self.length)


class Mixer:
    def __init__(
        self, sources: Sources, rng: Generator, embellished: bool, calm: bool = False, wavering: bool = False
    ) -> None:
        """`calm` embellishes only the crowd, so that it has to be judged with no help from an excited voice.

        `wavering` brings most cheers close to singing, with a note that will not keep still.
        """
        self._sources, self._rng, self._embellished = sources, rng, embellished
        self._lively, self._wavering = embellished and not calm, wavering
        self._voices = [Voice(speech) for speech in sources.speech]

    def mix(self, seconds: int) -> tuple[np.ndarray, Truth]:
        rng, length = self._rng, seconds * RATE
        stretches = self._plan(length)
        crowd = self._crowd(stretches, length)
        voice, speaking = self._commentary(stretches, length)
        sound = crowd + voice
        for stretch in stretches:
            if stretch.kind == BREAK:
                sound[stretch.place] = self._break(stretch.length)[: len(sound[stretch.place])]
        if rng.random() < 0.6:
            sound = effects.compressed(sound, rng.uniform(1.2, 6 if self._lively else 3), rng.uniform(0.1, 1.5))
        if self._sometimes(0.3):  # An editor's fade is not a crowd's swell.
            sound *= faded(np.ones_like(sound), rng.uniform(0.1, 2.5)) ** 3
        sound = coloured(rng, sound, 2.5)
        return sound / np.abs(sound).max() * gain(rng.uniform(-30, -1)), _truth(stretches, speaking, seconds)

    def _sometimes(self, chance: float) -> bool:
        """Whether to embellish here."""
        return self._embellished and self._rng.random() < chance

    def _samples(self, shortest: float, longest: float) -> int:
        return round(self._rng.uniform(shortest, longest) * RATE)

    def _voice(self) -> Voice:
        return self._voices[self._rng.integers(len(self._voices))]

    def _plan(self, length: int) -> list[Stretch]:
        rng, odds, at = self._rng, FIRST_STRETCH, 0
        stretches: list[Stretch] = []
        while at < length:
            kind = int(rng.choice(list(odds), p=list(odds.values())))
            seconds, odds = STRETCHES[kind]
            cheer = AWAY_CHEER_LEVEL if rng.random() < AWAY_SHARE else CHEER_LEVEL
            level = rng.uniform(*(cheer if kind == HIGH else SINGING_LEVEL))
            size = self._samples(*seconds) * (2 if self._lively and self._sometimes(0.2) else 1)
            if at and length - at < 4 * RATE:  # Too little of a new stretch would be left to know it by.
                last = stretches.pop()
                return [*stretches, Stretch(last.kind, last.start, length - last.start, last.level)]
            stretches.append(Stretch(kind, at, size, level))
            at += size
        return stretches

    def _texture(self, recordings: list[np.ndarray], length: int, speed: float = 1) -> np.ndarray:
        rng, (stray, spread) = self._rng, ((0.22, 4) if self._embellished else (0.08, 2))
        source = levelled(at_speed(pick(rng, recordings), speed * np.exp(rng.uniform(-stray, stray))))
        sound = looped(rng, source[::-1] if self._sometimes(0.15) else source, length)
        if self._sometimes(0.25):
            sound = effects.echoing(rng, sound, rng.uniform(0.3, 1.5), rng.uniform(0.3, 1))
        return coloured(rng, sound, spread)

    def _crowd(self, stretches: list[Stretch], length: int) -> np.ndarray:
        rng = self._rng
        crowd = self._murmur(length)
        for stretch in stretches:
            if stretch.kind == MEDIUM:
                add(crowd, stretch.start - RATE // 4, self._singing(stretch.length + RATE // 2) * gain(stretch.level))
            elif stretch.kind == HIGH:
                add(crowd, stretch.start - RATE // 4, self._cheer(stretch))
        for at in rng.integers(length, size=rng.poisson(length / RATE / 50)):
            blown = music.horn(rng, self._samples(0.5, 4)) if self._sometimes(0.5) else pick(rng, self._sources.whistle)
            add(crowd, at, blown * gain(rng.uniform(-8, 5)))
        return crowd

    def _murmur(self, length: int) -> np.ndarray:
        # A full ground's lull is a darker roar, so timbre alone must not decide.
        rng, sources = self._rng, self._sources
        crowd = self._texture(sources.murmur, length)
        if self._sometimes(0.35):
            crowd = effects.at_unit_level(crowd * rng.uniform(0, 0.7) + self._texture(sources.cheer, length, 0.8))
        if self._sometimes(0.15):
            crowd = effects.at_unit_level(
                crowd * rng.uniform(0, 1) + self._texture([self._held(sources.chant)], length)
            )
        if self._sometimes(0.25):
            crowd += self._bystanders(length) * gain(rng.uniform(-12, -2))
        if self._sometimes(0.3):
            crowd += effects.filtered(noise(rng, length), np.array([100, 500]), np.array([0, -35])) * rng.uniform(0, 2)
        if self._lively and self._sometimes(0.35):  # It swells with each attack.
            crowd *= gain(rng.uniform(1, 3) * wander(rng, length, 7))
        return crowd * gain(rng.uniform(0.3, 2) * wander(rng, length, 15) + rng.uniform(0, 1) * wander(rng, length, 3))

    def _bystanders(self, length: int) -> np.ndarray:
        """People near a microphone, whose calls are not commentary."""
        rng, calls = self._rng, np.zeros(8 * RATE, np.float32)
        for at in rng.integers(len(calls), size=rng.integers(6, 20)):
            call = self._voice().talk(rng, self._samples(0.3, 1.5), rng.uniform(150, 450), rng.random())
            add(calls, at, call * gain(rng.normal(0, 3)))
        return looped(rng, coloured(rng, effects.echoing(rng, calls, 1, rng.uniform(0.5, 1)), 4), length)

    def _singing(self, length: int) -> np.ndarray:
        rng = self._rng
        made_up = self._sometimes(0.5)
        song = coloured(rng, music.anthem(rng, length), 4) if made_up else self._texture(self._sources.chant, length)
        # A whole ground sings raggedly: much of it is a roar that keeps time with the song.
        if self._sometimes(0.5 if made_up else 0.15):
            syllables = effects.stretched(uniform_filter1d(effects.envelope(song), 12) ** rng.uniform(0.2, 0.6), length)
            roar = self._texture(self._sources.cheer, length, 0.9) * syllables
            song = effects.at_unit_level(song + roar * gain(rng.uniform(-6, 6)))
        return faded(song, 0.5)

    def _cheer(self, stretch: Stretch) -> np.ndarray:
        rng, length = self._rng, stretch.length + RATE
        roar = self._texture([self._made_up_roar()] if self._sometimes(0.7) else self._sources.cheer, length)
        if self._sometimes(0.35):
            roar = effects.at_unit_level(roar + self._texture(self._sources.cheer, length) * rng.uniform(0.2, 1))
        if self._sometimes(0.15):
            roar += self._bystanders(length) * gain(rng.uniform(-12, -3))
        if self._sometimes(0.4):
            roar *= gain(rng.uniform(0.3, 1.2) * wander(rng, length, rng.uniform(0.15, 0.6)))
        attack, end = self._samples(0.3, 0.9), stretch.level * rng.uniform(0.4, 0.9)
        swell = np.interp(np.arange(length), [0, attack, length - RATE, length], [-12, stretch.level, end, -12])
        return roar * gain(swell + 0.7 * wander(rng, length, 1.5))

    def _held(self, recordings: list[np.ndarray]) -> np.ndarray:
        return roars.frozen(self._rng, pick(self._rng, recordings), self._samples(3, 8))

    def _made_up_roar(self) -> np.ndarray:
        rng, sources = self._rng, self._sources
        if self._wavering and rng.random() < 0.85:
            return self._wavering_roar()
        kind = rng.choice(["chant", "cry", "murmur", "cheer"], p=[0.4, 0.2, 0.15, 0.25])
        if kind == "chant":
            roar = self._held(sources.chant)
        elif kind == "cry":
            roar = music.unison_cry(rng, self._samples(3, 8))
        else:
            roar = looped(rng, levelled(pick(rng, getattr(sources, kind))), self._samples(3, 8))
        if kind == "cheer" or (kind != "cry" and rng.random() < 0.5):
            roar = roars.on_one_vowel(rng, roar)
        return roars.sagging(rng, roar) if rng.random() < 0.7 else roar

    def _wavering_roar(self) -> np.ndarray:
        rng, chant = self._rng, pick(self._rng, self._sources.chant)
        ground = roars.without_beat(rng, chant) if rng.random() < 0.5 else self._held(self._sources.chant)
        if rng.random() < 0.3:
            ground = levelled(pick(rng, self._sources.cheer))
        roar = roars.on_one_vowel(rng, looped(rng, ground, self._samples(2.5, 6)))
        return roars.sagging(rng, roar, waver=0.05)

    def _commentary(self, stretches: list[Stretch], length: int) -> tuple[np.ndarray, np.ndarray]:
        """The voices, and for each step whether one is heard."""
        rng, talk = self._rng, np.zeros(length, np.float32)
        if self._lively and self._sometimes(0.2):
            return talk, np.zeros(length // STEP, bool)
        level, pause = rng.uniform(5, 24 if self._lively else 18), rng.uniform(1, 12)
        team = [self._commentator() for _ in range(2)]
        at = self._samples(-4, pause / 2)
        while at < length:
            size = self._samples(1.5, 9)
            add(talk, at, self._remark(*team[rng.random() < 0.3], size) * gain(rng.normal(0, 1.5)))
            at += size + self._samples(0.3, pause)
        excitable = self._lively and self._sometimes(0.6)
        for stretch in (each for each in stretches if each.kind == HIGH):
            if excitable and rng.random() < 0.85:
                first = max(stretch.start - self._samples(0, 1.5), 0)
                place = talk[first : stretch.place.stop]
                place[:] = self._goal_call(team[0][0], len(place))
            talk[stretch.place] *= gain(stretch.level * rng.uniform(0.3, 0.8))  # People talk over noise.
        speaking = binary_closing(np.pad(effects.envelope(talk) > 0.02, 25, "edge"), np.ones(25))[25:-25]
        return coloured(rng, talk, 3) * (talk.std() * gain(level)), speaking

    def _commentator(self) -> tuple[Voice, float | None]:
        """A speaker, and the pitch to say their words at if they are not to be heard as recorded."""
        return self._voice(), self._rng.uniform(105, 250) if self._lively and self._sometimes(0.5) else None

    def _remark(self, voice: Voice, pitch: float | None, length: int) -> np.ndarray:
        rng = self._rng
        if pitch is None:
            return voice.read(rng, length)
        urgency = rng.uniform(1.1, 1.45) if rng.random() < 0.2 else 1  # An attack that comes to nothing.
        return voice.talk(rng, length, min(pitch * urgency, 300), min(rng.uniform(0, 0.5) * urgency**2, 1))

    def _goal_call(self, voice: Voice, length: int) -> np.ndarray:
        rng, call, at = self._rng, np.zeros(length, np.float32), 0
        pitch, holding = rng.uniform(270, 490), rng.choice([0, 0.4, 0.8])
        while at < length:
            if rng.random() < holding:
                cry = voice.hold(rng, self._samples(1, 9), pitch * rng.uniform(0.95, 1.15))
            else:
                cry = voice.talk(rng, self._samples(1, 5), pitch * rng.uniform(0.9, 1.05), rng.uniform(0.6, 1))
            add(call, at, cry)
            at += len(cry) + self._samples(0.1, 0.9)
        if rng.random() < 0.25:
            call = effects.echoing(rng, call, rng.uniform(0.3, 1.5), rng.uniform(0.1, 0.5))
        if rng.random() < 0.15:
            add(call, round(length * rng.uniform(0.3, 0.7)), music.band(rng, length) * gain(rng.uniform(-14, -4)))
        return call

    def _break(self, length: int) -> np.ndarray:
        """Studio talk, music, an advert with both, or a line-up tone."""
        if self._sometimes(0.05):
            turns = np.arange(length) * self._rng.uniform(300, 1100) / RATE
            return np.sin(2 * np.pi * turns) * gain(self._rng.uniform(0, 20))
        rng, kind = self._rng, self._rng.choice(["studio", "music", "advert"])
        sound = coloured(rng, noise(rng, length), 6) * gain(rng.uniform(-70, -38))
        if kind != "studio":
            singer = self._voice() if kind == "music" and rng.random() < 0.5 else None
            sound += music.band(rng, length, singer) * gain(rng.uniform(-16, -3) if kind == "advert" else 0)
        if kind != "music":
            talk = self._remark(self._voice(), rng.uniform(100, 300) if self._sometimes(0.4) else None, length)
            sound += coloured(rng, effects.echoing(rng, talk, 0.4, rng.uniform(0, 0.3) ** 2), 3)
        return faded(sound, 0.05) * gain(rng.uniform(5, 20))


def _truth(stretches: list[Stretch], speaking: np.ndarray, seconds: int) -> Truth:
    """Every second gets a label: that of the stretch which holds its middle."""
    times = np.arange(seconds)
    holding = np.searchsorted([each.start for each in stretches], (times + 0.5) * RATE) - 1
    kinds = np.array([each.kind for each in stretches])[holding]
    spoken = speaking.reshape(seconds, -1).mean(axis=1) >= SPEAKING_SHARE
    events = [(each.start / RATE, min(each.place.stop / RATE, seconds)) for each in stretches if each.kind == HIGH]
    labels = np.where(kinds == BREAK, OTHER, label_number(kinds, spoken))
    return Truth(times, labels, np.array(events).reshape(-1, 2))
