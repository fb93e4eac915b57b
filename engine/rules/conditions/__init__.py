"""Conditions as data. Other rules bring one on with `afflicting.afflict`."""
