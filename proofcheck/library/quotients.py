"""Laws of division."""

from proofcheck.library.law import Law

reciprocal_of_product = Law(
    "reciprocal-of-product",
    given=["z == x*y", "not z == 0"],
    claim="1/z == (1/x)*(1/y)",
    words="The reciprocal of a product is the product of the reciprocals.",
)
