# Numbered positions, or sets of them, that wait to be expanded, in a list for each priority.
#
# Priorities lie close together and change often, which suits this better than a heap. The lowest
# comes first, and of equals the latest.

from libc.stdint cimport uint32_t
from libc.string cimport memmove, memset

from llk._support.memory cimport Arena, arena_resize


cdef enum:
    SPARE_LISTS = 32  # on either side of a priority that had none

cdef struct PositionQueue:  # All zeros is an empty one.
    uint32_t count
    int lowest  # the least priority that has a position
    int first_list, end_list  # the priorities that have lists
    uint32_t* heads  # of those lists: an index plus 1, or 0
    uint32_t* nexts  # the same, by index; the queue's owner makes room here


cdef inline int add_lists(PositionQueue* queue, Arena* arena, int priority) except -1 nogil:
    if queue.heads == NULL:
        queue.first_list = queue.end_list = priority
    cdef int first = min(queue.first_list, priority - SPARE_LISTS)
    cdef int end = max(queue.end_list, priority + SPARE_LISTS)
    cdef int before = queue.first_list - first, kept = queue.end_list - queue.first_list
    arena_resize(arena, &queue.heads, (end - first) * sizeof(uint32_t))
    memmove(queue.heads + before, queue.heads, kept * sizeof(uint32_t))
    memset(queue.heads, 0, before * sizeof(uint32_t))
    memset(queue.heads + before + kept, 0, (end - queue.end_list) * sizeof(uint32_t))
    queue.first_list, queue.end_list = first, end
    return 0


cdef inline uint32_t* head_of(const PositionQueue* queue, int priority) noexcept nogil:
    return &queue.heads[priority - queue.first_list]


cdef inline int enqueue(
    PositionQueue* queue, Arena* arena, int priority, uint32_t index
) except -1 nogil:
    if not queue.first_list <= priority < queue.end_list:
        add_lists(queue, arena, priority)
    cdef uint32_t* head = head_of(queue, priority)
    queue.lowest = min(queue.lowest, priority) if queue.count else priority
    queue.nexts[index], head[0] = head[0], index + 1
    queue.count += 1
    return 0


cdef inline uint32_t peek(const PositionQueue* queue) noexcept nogil:
    return head_of(queue, queue.lowest)[0] - 1


cdef inline uint32_t dequeue(PositionQueue* queue) noexcept nogil:
    cdef uint32_t* head = head_of(queue, queue.lowest)
    cdef uint32_t index = head[0] - 1
    head[0] = queue.nexts[index]
    queue.count -= 1
    while queue.count and not head_of(queue, queue.lowest)[0]:
        queue.lowest += 1
    return index


cdef inline bint would_come_first(const PositionQueue* queue, int priority) noexcept nogil:
    return not queue.count or priority <= queue.lowest
