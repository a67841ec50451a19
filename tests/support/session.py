from engine.session import session


class Session(session.Session):
    def run(self, line):
        """One line, as the screen and `mazectl run` would take it."""
        self.store.reload_if_changed()
        return self.do(self.parse(line))
