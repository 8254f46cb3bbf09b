// Takes slots in up to STRIP_LODS lists with one global atomic for each workgroup and list. The
// includer supplies `reserve`.

uint reserve(uint list, uint count);

shared uint group_slots[STRIP_LODS];

// Every thread of the workgroup must call this.
uint take_slot(bool wanted, uint list)
{
    uint lane = gl_LocalInvocationIndex;
    if (lane < STRIP_LODS) {
        group_slots[lane] = 0u;
    }
    barrier();
    uint slot = wanted ? atomicAdd(group_slots[list], 1u) : 0u;
    barrier();
    if (lane < STRIP_LODS && group_slots[lane] > 0u) {
        group_slots[lane] = reserve(lane, group_slots[lane]);
    }
    barrier();
    return group_slots[list] + slot;
}
