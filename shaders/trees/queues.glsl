// Adding to the queues that tree_passes.h describes.

// Makes room for entries, of which a workgroup takes `group`. Once one is refused, all later are.
bool enqueue(uint wave, uint queue, uint entries, uint capacity, uint group, out uint first)
{
    uint words = trees.counters + sward_queue_word(wave, queue);
    first = atomicAdd(work[words + SWARD_QUEUE_ASKED], entries);
    bool fits = first + entries <= capacity;
    if (fits) {
        atomicMax(work[words + SWARD_QUEUE_HELD], first + entries);
        atomicMax(work[words + SWARD_QUEUE_GROUPS], sward_groups_for(first + entries, group));
    }
    return fits;
}
