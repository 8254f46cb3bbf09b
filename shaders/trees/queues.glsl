// Adding to the queues that tree_passes.h describes.

// Makes room for entries, of which a workgroup takes `group`. Once one is refused, all later are.
// Atomics on one word wait for each other, so most calls make only one.
bool enqueue(uint wave, uint queue, uint entries, uint capacity, uint group, out uint first)
{
    uint words = trees.counters + sward_queue_word(wave, queue);
    first = atomicAdd(work[words + SWARD_QUEUE_ASKED], entries);
    bool fits = first + entries <= capacity;
    uint groups = sward_groups_for(first + entries, group);
    if (fits && groups > sward_groups_for(first, group)) {
        atomicMax(work[words + SWARD_QUEUE_GROUPS], groups);
    }
    if (!fits && first <= capacity) {
        work[words + SWARD_QUEUE_END] = first;
    }
    return fits;
}

// 0 to 3 quarters, as the wave's queue fills.
uint crowding(uint queue, uint capacity)
{
    return min(QUEUE(queue, SWARD_QUEUE_ASKED) / (capacity / 4u + 1u), 3u);
}
