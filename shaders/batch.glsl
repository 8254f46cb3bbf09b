// A batch is a run of SWARD_BATCH_SIZE ranks in one cell, packed in a word.

uint pack_batch(ivec2 cell_offset, uint number)
{
    uvec2 cell = uvec2(cell_offset + layer.cell_reach);
    return cell.x | cell.y << 10 | number << 20;
}

ivec2 batch_cell_offset(uint batch)
{
    return ivec2(batch & 0x3ffu, (batch >> 10) & 0x3ffu) - layer.cell_reach;
}

uint batch_first_rank(uint batch)
{
    return (batch >> 20) * SWARD_BATCH_SIZE;
}

uint dispatch_columns(uint groups)
{
    return sward_groups_for(groups, SWARD_DISPATCH_ROWS);
}

uint group_index()
{
    return gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x;
}
