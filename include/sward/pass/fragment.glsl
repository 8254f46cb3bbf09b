// What a host's own output function receives: see docs/passes.md.
struct sward_fragment {
    vec3 position;      // m from the view's origin
    vec3 normal;        // A unit vector in the world's axes.
    vec3 albedo;        // Linear.
    float roughness;    // 0..1
    float translucency; // 0..1
    float occlusion;    // 0..1, the share of the sky that reaches it
    vec3 emission;      // Of a burning plant, in the light's units.
    vec3 color;         // As the lit pass would draw it, linear.
    float coverage;     // 0..1. With MSAA, write it to the alpha of location 0. Otherwise it is 1.
    vec2 motion; // To where it was at the canvas's last prepare, in viewports, without jitter.
    uint species;
    uvec2 id; // The low and high half of a sward_tree_id. Grass has its species and a hash.
};
