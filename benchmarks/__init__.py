"""Times every feature beside its physical limit and its peer. Needs Linux, the dev extra, ffmpeg and real footage."""
