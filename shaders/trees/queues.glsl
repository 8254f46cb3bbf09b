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
