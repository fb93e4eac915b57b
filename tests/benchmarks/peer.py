"""The yardstick: the `eventsourcing` package, saving four small events at a time and running no rules."""

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event

EVENTS_PER_SAVE = 4


class Duel(Aggregate):
    def __init__(self):
        self.hp = {"Aiko": 0, "Bram": 0}

    @event("Struck")
    def strike(self, who, hp):
        self.hp[who] -= hp


def application(path=None):
    env = {"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": str(path)} if path else {}
    return Application(env=env)


def play(app, saves):
    duel = Duel()
    app.save(duel)
    for number in range(saves):
        for _ in range(EVENTS_PER_SAVE):
            duel.strike("Aiko" if number % 2 else "Bram", 3)
        app.save(duel)
    return duel.id
