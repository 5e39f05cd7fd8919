"""The paper's letters."""

from ..algebra.letters import *
