"""All that a file of proofs needs, for `from lrh_proofs.algebra.prelude import *`: notation and letters."""

from sympy import Rational as Rational
from sympy import symbols as symbols

from . import *
from .letters import *

HALF = Rational(1, 2)
