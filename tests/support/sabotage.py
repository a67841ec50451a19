import os
from pathlib import Path


class Crash(BaseException):
    pass


class Saboteur:
    """Makes the nth step that writes to the disk fail. A failing write gets half of its bytes out first."""

    def __init__(self, monkeypatch, nth, error):
        self.left, self.error, self.struck = nth, error, False
        for owner, name in (
            (os, "fsync"),
            (os, "truncate"),
            *((Path, one) for one in ("replace", "mkdir", "unlink", "chmod", "hardlink_to")),
        ):
            monkeypatch.setattr(owner, name, self.guarded(getattr(owner, name)))
        monkeypatch.setattr(Path, "open", self.opener(Path.open))

    def step(self):
        self.left -= 1
        if self.left == -1:
            self.struck = True
            raise self.error

    def guarded(self, function):
        def call(*arguments, **more):
            self.step()
            return function(*arguments, **more)

        return call

    def opener(self, stock):
        def open_(path, mode="r", *arguments, **more):
            if "r" in mode:
                return stock(path, mode, *arguments, **more)
            self.step()
            file = stock(path, mode, *arguments, **more)
            write = file.write

            def in_halves(data):
                write(data[: len(data) // 2])
                file.flush()
                self.step()
                write(data[len(data) // 2 :])

            file.write = in_halves
            return file

        return open_
