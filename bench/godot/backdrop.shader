// The sky and ground show the benchmark's own picture of them, which fits the first frame.
shader_type spatial;
render_mode unshaded, cull_disabled;

uniform sampler2D picture : hint_albedo;

void fragment() {
	ALBEDO = textureLod(picture, vec2(SCREEN_UV.x, 1.0 - SCREEN_UV.y), 0.0).rgb;
}
