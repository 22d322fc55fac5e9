"""The verifier. It shares no code with the search, and docs/proofs.md says why it is sound."""

from .checking import first_fault, verify

__all__ = ["first_fault", "verify"]
