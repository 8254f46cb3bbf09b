// What goes from surface_vertex.glsl to surface_fragment.glsl, which define SWARD_WAY.
layout(location = 0) centroid SWARD_WAY vec4 sward_position_and_along;
layout(location = 1) centroid SWARD_WAY vec4 sward_normal_and_occlusion; // An impostor's X axis.
layout(location = 2) centroid SWARD_WAY vec4 sward_tint_and_ember;
layout(location = 3) centroid SWARD_WAY vec4 sward_light_and_haze;
layout(location = 4) SWARD_WAY vec4 sward_texture_place_and_leaf;
layout(location = 5) SWARD_WAY vec3 sward_previous_clip;      // X, Y and W
layout(location = 6) flat SWARD_WAY vec4 sward_up_and_mirror; // Of an impostor.
layout(location = 7) flat SWARD_WAY vec2 sward_shown_dither;
layout(location = 8) flat SWARD_WAY uvec2 sward_plant_id;
