from engine.session import session


class Session(session.Session):
    def type(self, line):
        """One line, as the screen and `mazectl run` would take it."""
        self.reload()
        return self.run(self.parse(line))
