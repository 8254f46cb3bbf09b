// A host's ground, for both APIs.
float sward_ground_height(vec3 root)
{
    return root.y + 20.0;
}
