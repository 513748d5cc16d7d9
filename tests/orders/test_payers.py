"""Costs are shared among cities whenever trying every choice of payers would find a way."""

import random
from itertools import product

from tuxwar_pbem.orders.short.purse import Cost, Purse


def affords(pp, entries, payers):
    left, payers = dict(pp), iter(payers)
    for entry in entries:
        if isinstance(entry, Cost):
            city = next(payers)
            left[city] -= entry.pp
            if left[city] < 0 or city not in entry.cities:
                return False
        else:
            left[entry[0]] += entry[1]
    return True


def test_the_purse_agrees_with_brute_force():
    refused = 0
    for seed in range(600):
        dice = random.Random(seed)
        pp = {city: dice.randint(0, 5) for city in "ABCD"[: dice.randint(2, 4)]}
        purse, met = Purse(pp), []
        for _ in range(7):
            if dice.random() < 0.15:
                met.append((dice.choice(list(pp)), dice.randint(1, 3)))
                purse.grant(*met[-1])
                continue
            cities = tuple(dice.sample(list(pp), dice.randint(1, min(3, len(pp)))))
            costs = [Cost(dice.choice([0, 1, 1, 1, 2, 2, 3]), cities)] * dice.choice([1, 1, 2])
            choices = [each.cities for each in [*met, *costs] if isinstance(each, Cost)]
            possible = any(affords(pp, met + costs, payers) for payers in product(*choices))
            assert purse.meet(costs) == possible, seed
            met += costs * possible
            refused += not possible
            assert affords(pp, met, purse.payers()), seed
    assert refused > 500
