"""A plotter made of two motor objects, each with its own accumulator; named-tuple cells."""

from typing import NamedTuple


class Cell(NamedTuple):
    row: int
    column: int


class Motor:
    def __init__(self, position, target):
        self.position = position
        self.direction = -1 if target < position else 1
        self.travel = abs(target - position)
        self.charge = 0

    def pulse(self, period):
        self.charge += self.travel
        if self.charge > period / 2:
            self.charge -= period
            self.position += self.direction


class Plotter:
    def __init__(self, a, b):
        self.motors = [Motor(a[0], b[0]), Motor(a[1], b[1])]
        self.period = max(motor.travel for motor in self.motors)
        self.left = self.period + 1

    def __iter__(self):
        return self

    def __next__(self):
        if self.left == 0:
            raise StopIteration
        self.left -= 1
        cell = Cell(*(motor.position for motor in self.motors))
        for motor in self.motors:
            motor.pulse(self.period)
        return cell


def plot(a, b):
    return list(Plotter(a, b))


ANSWER = plot
