"""Plays events on SCXML files with Qt's engine. Reads [[file, events], ...] as JSON, and prints a
line for each file with what holds at the start and after each event: the active states, and
the logged labels."""
import json
import os
import signal
import sys

from PySide2.QtCore import QCoreApplication
from PySide2.QtScxml import QScxmlStateMachine


def play(path, events):
    machine = QScxmlStateMachine.fromFile(path)
    assert not machine.parseErrors(), [error.toString() for error in machine.parseErrors()]
    logged, seen = [], []
    machine.log.connect(lambda label, _: logged.append(label))
    for event in [None, *events]:
        if event is None:
            machine.start()
        elif machine.isRunning():
            machine.submitEvent(event)
        before = None
        while before != len(logged):  # a <log> is delivered by the event loop too
            before = len(logged)
            QCoreApplication.processEvents()
            QCoreApplication.processEvents()
        seen.append({"active": sorted(machine.activeStateNames(False)), "logged": logged[:]})
        logged.clear()
    return seen


if __name__ == "__main__":
    os.environ["QT_LOGGING_RULES"] = "scxml.statemachine=false"
    application = QCoreApplication([])
    for script in json.load(sys.stdin):
        signal.setitimer(signal.ITIMER_PROF, 2)  # ends this process if the chart never settles
        print(json.dumps(play(*script)), flush=True)
