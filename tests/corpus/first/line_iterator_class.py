"""An iterator class that takes whichever of two moves keeps the cross product smaller."""


class Ray:
    def __init__(self, eye, target):
        self.eye = eye
        self.target = target
        self.position = None
        self.dr = target[0] - eye[0]
        self.dc = target[1] - eye[1]
        sr = -1 if self.dr < 0 else 1
        sc = -1 if self.dc < 0 else 1
        straight = (sr, 0) if abs(self.dr) > abs(self.dc) else (0, sc)
        self.moves = [straight, (sr, sc)]  # min() keeps the first of equals

    def off_course(self, cell):
        return abs((cell[0] - self.eye[0]) * self.dc - (cell[1] - self.eye[1]) * self.dr)

    def __iter__(self):
        return self

    def __next__(self):
        if self.position == self.target:
            raise StopIteration
        if self.position is None:
            self.position = self.eye
        else:
            r, c = self.position
            self.position = min(((r + i, c + j) for i, j in self.moves), key=self.off_course)
        return self.position


def look(a, b):
    return Ray(a, b)


ANSWER = look
