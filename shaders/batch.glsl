// A batch is a run of SWARD_BATCH_SIZE ranks in one cell or group of roots, packed in a word.

uint cell_key(ivec2 cell_offset)
{
    uvec2 cell = uvec2(cell_offset + layer.cell_reach);
    return cell.x | cell.y << 10;
}

uint batch_key(uint batch)
{
    return batch & 0xfffffu;
}

ivec2 batch_cell_offset(uint batch)
{
    return ivec2(batch & 0x3ffu, (batch >> 10) & 0x3ffu) - layer.cell_reach;
}

uint batch_number(uint batch)
{
    return batch >> 20;
}

uint dispatch_columns(uint groups)
{
    return sward_groups_for(groups, SWARD_DISPATCH_ROWS);
}

uint group_index()
{
    return gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x;
}

// For the rasteriser, to which order is nothing. Lavapipe gives each core a run of rows, and this
// evens out their work.
uint scattered_group_index()
{
    return bitfieldReverse(gl_WorkGroupID.y) / (~0u / SWARD_DISPATCH_ROWS + 1u) *
               gl_NumWorkGroups.x +
           gl_WorkGroupID.x;
}

// Returns whether that workgroup has a batch: the last column of a dispatch may be short.
bool take_batch(uint group, out uint batch)
{
    bool has_batch = group < min(LAYER_STATE.batch_count, SWARD_MAX_BATCHES);
    batch = batches[has_batch ? group : 0u];
    return has_batch;
}

void add_batches(uint key, uint count)
{
    uint first = atomicAdd(LAYER_STATE.batch_count, count);
    uint end = min(first + count, SWARD_MAX_BATCHES);
    for (uint slot = first; slot < end; ++slot) {
        batches[slot] = key | (slot - first) << 20;
    }
    atomicMax(LAYER_STATE.grow.x, dispatch_columns(end));
}

// Takes steps from the first cell of a dispatch to an offset from the origin's. Near cells come
// before the far ones that they hide.
ivec2 cell_offset_of(ivec2 steps)
{
    ivec2 from_middle = steps - layer.cell_reach;
    return from_middle.x * ivec2(frame.ahead_x, frame.ahead_z) +
           from_middle.y * ivec2(-frame.ahead_z, frame.ahead_x);
}

#define ADD_WIDE(count, amount)                                                                    \
    if (atomicAdd(count.low, amount) > ~amount) {                                                  \
        atomicAdd(count.high, 1u);                                                                 \
    }
