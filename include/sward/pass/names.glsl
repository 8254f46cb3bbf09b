// Keeps the passes' bindings apart from a host's names. Include it again to undo that.
#ifndef frame
#define frame sward_pass_frame
#define layer sward_pass_layer
#define part sward_pass_part
#define height_map sward_pass_height_map
#define scars sward_pass_scars
#define trails sward_pass_trails
#define density_map sward_pass_density_map
#define gradient sward_pass_gradient
#define mask sward_pass_mask
#define color_map sward_pass_color_map
#define plants sward_pass_plants
#define model_texture sward_pass_model_texture
#define wind_noise sward_pass_wind_noise
#define shadow_map sward_pass_shadow_map
#else
#undef frame
#undef layer
#undef part
#undef height_map
#undef scars
#undef trails
#undef density_map
#undef gradient
#undef mask
#undef color_map
#undef plants
#undef model_texture
#undef wind_noise
#undef shadow_map
#endif
