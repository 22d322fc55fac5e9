"""New boards from a seed."""

from .deals import checked_deal, deal

__all__ = ["checked_deal", "deal"]
