"""Statements that are true or nearly so. Random ones are mostly far from true, and tempt no rule to overreach."""

import re
from functools import cache

from proofcheck.audit.laws import library
from proofcheck.formula.inspection import definitions

from .grammar import filled, listed, mutated

# Givens, if any, and then the claim. Filling the holes may capture an index, or leave a domain: so much the better.
TEMPLATES = """
(R1 + R2)**2 == R1**2 + 2*R1*R2 + R2**2
(R1 - R2)*(R1 + R2) == R1*R1 - R2**2
R1*(R2 + R3) == R3*R1 + R1*R2
R1/2 + R1/3 == 5*R1/6
R1**0 == 1
R1/R1 == 1
R1/R2*R2 == R1
R1**-2 == (1/R1)**2
(R1 + R2)/R3 == R1/R3 + R2/R3
R1 != 0; R2/R1*R1 == R2
R1 != 0; R2 != 0; 1/(R1*R2) == 1/R1/R2
R1**2 + R2**2 >= 2*R1*R2
R1 > 0; R1 + 1/R1 >= 2
R1 < R2; R3 > 0; R1*R3 < R2*R3
R1 == R2; twice(R1)*R3 == twice(R2)*R3
I1 == I2; u[I1] + D[I1, n] == u[I2] + D[I2, n]
I1 < I2; I1 + 1 <= I2
R1 < R2; R1 + 1 <= R2
2*I1 != 2*I2 + 1
I1**2 >= I1
abs(R1 + R2) <= abs(R1) + abs(R2)
min(R1, R2) + max(R1, R2) == R1 + R2
min(R1, R2) <= R1 <= max(R1, R2)
floor(R1) <= R1 < floor(R1) + 1
ceil(R1) - 1 < R1 <= ceil(R1)
floor(R1 + I1) == floor(R1) + I1
I1 // 2 + (I1 + 1) // 2 == I1
I1 // -2 == -I1 // 2
0 <= I1 % -3 < 3
floor(I1) == I1
-3 < I1 % -3 <= 0
R2 > 0; 0 <= R1 % R2 < R2
R2 < 0; R1 // R2 <= R1/R2
R1 % R2 == R1 - R2*(R1 // R2)
I1*(I1 + 1) % 2 == 0
R1 >= 0; sqrt(R1)**2 == R1
sqrt(R1**2) == abs(R1)
R1 >= 0; R2 >= 0; 2*sqrt(R1*R2) <= R1 + R2
R1 >= 0; (R1**(1/3))**3 == R1
R1 >= 0; R1**(3/2) == R1*sqrt(R1)
I1 >= 0; R1**(I1 + 1) == R1*R1**I1
I1 >= 0; 2**I1 > I1
R1 > 0; R1**R2 > 0
exp(R1 + R2) == exp(R1)*exp(R2)
exp(R1) >= 1 + R1
R1 > 0; log(R1) <= R1 - 1
log(exp(R1)) == R1
I1 >= 0; factorial(I1 + 1) == (I1 + 1)*factorial(I1)
I1 >= 0; binomial(I1, I2) == binomial(I1, I1 - I2)
(R1 if B1 else R2) == (R2 if not B1 else R1)
implies(B1, B2) == (not B1 or B2)
(not (B1 and B2)) == ((not B1) or (not B2))
B1; B1 or B2
sum(R1 + R2 for i in range(I1)) == sum(R1 for i in range(I1)) + sum(R2 for i in range(I1))
sum(R1*u[i] for i in range(I1)) == R1*sum(u[j] for j in range(I1))
I1 == I2; sum(R1*i for i in range(I1)) == sum(R1*i for i in range(I2))
x == y; sum(x*R1 for i in range(n)) == sum(y*R1 for i in range(n))
sum(D[i, j] for i in range(n) for j in range(m)) == sum(D[i, j] for j in range(m) for i in range(n))
sum(D[i, j] for i in range(n) for j in range(i)) == sum(D[j, i] for j in range(n) for i in range(j))
I1 >= 0; sum(R1 for i in range(I1)) == I1*R1
I1 >= 0; 2*sum(i for i in range(I1)) == I1*(I1 - 1)
I1 <= I2; sum(u[i + 1] - u[i] for i in range(I1, I2)) == u[I2] - u[I1]
I2 <= I1; sum(R1 for i in range(I1, I2)) + 1 == prod(R2 for i in range(I1, I2))
sum(R1**2 for i in range(I1)) >= 0
0 <= I1 < n; sum(u[i] for i in range(n) if i == I1) == u[I1]
I1 >= 0; prod(u[i] for i in range(I1 + 1)) == u[I1]*prod(u[i] for i in range(I1))
I1 >= 0; total(u, I1 + 1) == total(u, I1) + u[I1]
total(S1, 2) == shifted(S1, n=1) + total(S1, 1)
x + n != 0; h*(x + n) == 1
sum(h for n in range(1, 3)) == h(n=1) + h(n=2)
positive(u, n); n >= 1; total(u, n) > 0
positive(u, I1); 0 <= I2 < I1; u[I2] > 0
I1 >= 1; all(B1 for i in range(I1)); any(B1 for i in range(I1))
(not all(B1 for i in range(I1))) == any(not B1 for i in range(I1))
any(x > R1 for x in Reals)
all(x*x + R1 >= R1 for x in Reals)
any(2*n == I1 or 2*n + 1 == I1 for n in Integers)
implies(all(B1 for x in Reals), B1)
all(any(y > x for y in Reals) for x in Reals)
""".strip().splitlines()

# Statements about all large n, or all large x.
FOR_LARGE = """
n**2 > R1*n + R2
x > R1
R1 > 0; R1*x > R2
R1/x < 1
1/(x - 3) > 0
n % 2 == 0 or n < I1
x > 5; sqrt(x) < x/2
x < 5; R1 > 0
n % 3 == 1; n**2 % 3 == 1
2**n > n**2 + 3
""".strip().splitlines()


def slipped(rng, formulas):
    """Half of the time, the formulas with a given left out or with one slip."""
    formulas, chosen, draw = list(formulas), rng.randrange(len(formulas)), rng.random()
    if draw < 0.15 and formulas[1:]:
        del formulas[rng.randrange(len(formulas) - 1)]
    elif draw < 0.5:
        formulas[chosen] = mutated(rng, formulas[chosen])
    return formulas


def near_truth(rng, templates=TEMPLATES):
    """The givens, and then the claim."""
    return listed(filled(rng, "; ".join(slipped(rng, listed(rng.choice(templates)))), rng.choice([0, 1, 1, 2])))


def near_equation(rng):
    """A claim that starts out as an equation with no givens."""
    return near_truth(rng, [template for template in TEMPLATES if re.fullmatch("[^;<>]* == [^;<>]*", template)])[0]


@cache
def laws():
    """Those of the library that can be stated without a notation of their own."""
    every = [law for topic in library().values() for law in topic.values()]
    return sorted((law for law in every if not definitions(law.statement.implication)), key=lambda law: law.name)
