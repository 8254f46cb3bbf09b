#include "embree.h"

#include "halving.h"
#include "host/clock.h"
#include "host/fail.h"
#include "times.h"

#include <embree3/rtcore.h>
#include <stdlib.h>

enum {
    BRANCHING = 8
};

struct embree_builder {
    RTCDevice device;
    RTCBVH bvh;
    char *memory;
    struct RTCBuildPrimitive *primitives; // In that memory, aligned.
    uint32_t count;
};

typedef struct node {
    struct RTCBounds boxes[BRANCHING];
    void *children[BRANCHING];
} node;

static void *create_node(RTCThreadLocalAllocator allocator, unsigned count, void *user)
{
    (void)count, (void)user;
    return rtcThreadLocalAlloc(allocator, sizeof(node), 16);
}

static void set_children(void *parent, void **children, unsigned count, void *user)
{
    (void)user;
    for (unsigned i = 0; i < count; ++i) {
        ((node *)parent)->children[i] = children[i];
    }
}

static void set_bounds(void *parent, const struct RTCBounds **boxes, unsigned count, void *user)
{
    (void)user;
    for (unsigned i = 0; i < count; ++i) {
        ((node *)parent)->boxes[i] = *boxes[i];
    }
}

static void *create_leaf(RTCThreadLocalAllocator allocator,
                         const struct RTCBuildPrimitive *primitives, size_t count, void *user)
{
    (void)user;
    uint32_t *numbers = rtcThreadLocalAlloc(allocator, count * sizeof *numbers, sizeof *numbers);
    for (size_t i = 0; i < count; ++i) {
        numbers[i] = primitives[i].primID;
    }
    return numbers;
}

embree_builder *embree_create(uint32_t count)
{
    embree_builder *builder = host_allocate(1, sizeof *builder);
    builder->device = rtcNewDevice("threads=1");
    builder->bvh = rtcNewBVH(builder->device);
    const size_t alignment = _Alignof(struct RTCBuildPrimitive);
    builder->memory = host_allocate((size_t)count + 1, sizeof *builder->primitives);
    builder->primitives =
        (void *)(builder->memory + alignment - (uintptr_t)builder->memory % alignment);
    builder->count = count;
    if (!builder->bvh) {
        host_fail("cannot start Embree");
    }
    return builder;
}

void embree_destroy(embree_builder *builder)
{
    rtcReleaseBVH(builder->bvh);
    rtcReleaseDevice(builder->device);
    free(builder->memory);
    free(builder);
}

double embree_build(embree_builder *builder, const sward_bounds *boxes)
{
    for (uint32_t i = 0; i < builder->count; ++i) {
        const sward_bounds *box = &boxes[i];
        builder->primitives[i] = (struct RTCBuildPrimitive){
            box->min[0], box->min[1], box->min[2], 0, box->max[0], box->max[1], box->max[2], i};
    }
    struct RTCBuildArguments arguments = rtcDefaultBuildArguments();
    arguments.buildQuality = RTC_BUILD_QUALITY_LOW;
    arguments.buildFlags = RTC_BUILD_FLAG_DYNAMIC; // Keeps its scratch.
    arguments.maxBranchingFactor = BRANCHING;
    arguments.maxDepth = 64;
    arguments.minLeafSize = arguments.maxLeafSize = BENCH_LEAF_SIZE;
    arguments.bvh = builder->bvh;
    arguments.primitives = builder->primitives;
    arguments.primitiveCount = arguments.primitiveArrayCapacity = builder->count;
    arguments.createNode = create_node;
    arguments.setNodeChildren = set_children;
    arguments.setNodeBounds = set_bounds;
    arguments.createLeaf = create_leaf;

    double start = host_now();
    if (!rtcBuildBVH(&arguments)) {
        host_fail("Embree's build failed");
    }
    return host_now() - start;
}
