from ..task cimport Lemmas
from .pairs cimport Pairs


# For a search that refuted its board: every clause that it learnt, oldest first.
cdef int record_lemmas(Lemmas* lemmas, const Pairs* pairs) except -1 nogil
