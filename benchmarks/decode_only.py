"""The physical limit: decode every frame of a file on one thread, and do nothing with it."""

import sys

import av

if __name__ == "__main__":
    with av.open(sys.argv[1]) as container:
        stream = (container.streams.video or container.streams.audio)[0]
        stream.codec_context.thread_count = 1
        for _ in container.decode(stream):
            pass
