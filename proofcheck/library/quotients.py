"""Cancelling quotients, roots and absolute values."""

from proofcheck.library.law import Law

reciprocal_of_product = Law(
    "reciprocal-of-product",
    given=["z == x*y", "not z == 0"],
    claim="1/z == (1/x)*(1/y)",
    words="The reciprocal of a product is the product of the reciprocals.",
)

reciprocal_twice = Law(
    "reciprocal-twice", given=["x != 0"], claim="1/(1/x) == x", words="A number is the reciprocal of its reciprocal."
)

cancellation = Law("cancellation", given=["x != 0"], claim="x*(1/x) == 1", words="A factor that is not zero cancels.")

square_of_root = Law("square-of-root", given=["x >= 0"], claim="sqrt(x)**2 == x", words="Squaring undoes a root.")

square_of_abs = Law("square-of-abs", given=["True"], claim="abs(x)**2 == x**2", words="A square forgets the sign.")

product_nonzero = Law(
    "product-nonzero",
    given=["z == x*y", "not x == 0", "not y == 0"],
    claim="not z == 0",
    words="A product of factors that are not zero is not zero.",
)

reciprocal_nonzero = Law(
    "reciprocal-nonzero", given=["not x == 0"], claim="not 1/x == 0", words="No reciprocal is zero."
)
