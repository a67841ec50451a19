"""The commands that stand in the log, once undo, fix and restore have had their say."""
