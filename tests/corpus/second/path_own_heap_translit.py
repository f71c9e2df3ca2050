"""Transliterated names and a home-made heap with decrease-key; searches from the goal."""


class Kucha:
    def __init__(self, klyuch):
        self.a = []
        self.mesto = {}
        self.klyuch = klyuch

    def obmen(self, i, j):
        self.a[i], self.a[j] = self.a[j], self.a[i]
        self.mesto[self.a[i]] = i
        self.mesto[self.a[j]] = j

    def menshe(self, i, j):
        return self.klyuch[self.a[i]] < self.klyuch[self.a[j]]

    def obnovit(self, x):
        if x not in self.mesto:
            self.mesto[x] = len(self.a)
            self.a.append(x)
        i = self.mesto[x]
        while i > 0 and self.menshe(i, (i - 1) // 2):
            self.obmen(i, (i - 1) // 2)
            i = (i - 1) // 2

    def dostat(self):
        self.obmen(0, len(self.a) - 1)
        x = self.a.pop()
        del self.mesto[x]
        i = 0
        while 2 * i + 1 < len(self.a):
            syn = 2 * i + 1
            if syn + 1 < len(self.a) and self.menshe(syn + 1, syn):
                syn += 1
            if not self.menshe(syn, i):
                break
            self.obmen(i, syn)
            i = syn
        return x


def naiti_put(pole, otkuda, kuda):
    ostalos = {kuda: 0}
    dalshe = {}
    kucha = Kucha(ostalos)
    kucha.obnovit(kuda)
    while kucha.a:
        tek = kucha.dostat()
        if tek == otkuda:
            otvet = [tek]
            while tek != kuda:
                tek = dalshe[tek]
                otvet.append(tek)
            return otvet
        tsena = ostalos[tek] + pole.costs[tek]
        for sosed, _ in pole.neighbours(tek):
            if sosed not in ostalos or tsena < ostalos[sosed]:
                ostalos[sosed] = tsena
                dalshe[sosed] = tek
                kucha.obnovit(sosed)
    return []


ANSWER = naiti_put
