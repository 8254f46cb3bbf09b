// The host's G-buffer.
layout(location = 0) out vec4 albedo_and_translucency;
layout(location = 1) out vec4 normal_and_occlusion;
layout(location = 2) out vec4 world_position; // W is 0 for the sky.
