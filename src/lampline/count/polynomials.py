"""Polynomials with whole coefficients, each as a dict from a power to its coefficient, without the zeros."""

from collections import defaultdict

from lampline.runtime.budget import Budget

Polynomial = dict[int, int]


def unpacked(packed: bytes, size: int) -> Polynomial:
    """From coefficients of `size` bytes each, with the lowest power and the lowest byte first."""
    coefficients = (int.from_bytes(packed[at : at + size], "little") for at in range(0, len(packed), size))
    return {power: coefficient for power, coefficient in enumerate(coefficients) if coefficient}


def product(first: Polynomial, second: Polynomial, budget: Budget) -> Polynomial:
    terms: defaultdict[int, int] = defaultdict(int)
    for power, coefficient in second.items():
        budget.check()
        for other_power, other_coefficient in first.items():
            terms[power + other_power] += coefficient * other_coefficient
    return terms
