// A natural blade, bent and lit at its vertices as in sward/shader/, less what the meadow never
// uses. godot_scene.c lays out an instance. A vertex holds its side, its t and the segment count.
shader_type spatial;
render_mode unshaded, cull_disabled, skip_vertex_transform;

uniform sampler2D gradient;
uniform sampler2D noise;
uniform vec3 eye;
uniform vec3 wind_origin;
uniform vec3 waves;
uniform vec3 noise_place;
uniform vec4 wind; // Push along X and Z, gustiness, and the flutter's phase.
uniform vec4 sun;
uniform vec4 sun_color;
uniform vec4 sky_color;
uniform vec4 haze;
uniform float radius;
uniform float flexibility;
uniform float gloss;
uniform float leaf_area;
uniform float thinning_start;
uniform bool thinned;

varying vec3 lit;

vec3 direction(vec3 v) {
	return v * inversesqrt(dot(v, v) + 0.000000000001);
}

vec2 wind_on(vec2 place, float phase) {
	vec4 gust = textureLod(noise, noise_place.xy + place * noise_place.z, 0.0);
	float turns = waves.z + dot(place, waves.xy) + 1.6 * gust.g + 0.1 * phase;
	float wave = 0.5 + 0.5 * sin(6.2831853 * turns);
	float flutter = sin(6.2831853 * (wind.w + phase + 3.0 * gust.b));
	float surge = gust.b * (0.5 + 1.7 * wave) - 0.675;
	float along = max(0.875 + wind.z * surge, 0.1) + 0.06 * flutter;
	float across = 0.6 * wind.z * (gust.g - 0.5) + 0.14 * flutter * (0.3 + gust.b);
	return along * wind.xy + across * vec2(-wind.y, wind.x);
}

float thinning_scale(float rank, float range) {
	float share = min(thinning_start / max(range, 1.0), 1.0 / 0.875);
	float end = 1.125 * share;
	float fade = 0.25 * share;
	float whole = min(end - fade, 1.0);
	float last = min(end, 1.0);
	float kept = whole + (last - whole) * (end - 0.5 * (whole + last)) / fade;
	return clamp((end - rank) / fade, 0.0, 1.0) / kept;
}

vec3 shade(vec3 mean_normal, vec3 to_camera, float t, vec3 tint, float sunlit) {
	vec3 albedo = textureLod(gradient, vec2((0.5 + 63.0 * t) / 64.0, 0.5), 0.0).rgb;
	albedo *= albedo * tint;
	float length2 = dot(mean_normal, mean_normal) + 0.000001;
	vec3 unit_normal = mean_normal * inversesqrt(length2);
	float agreement = min(length2, 1.0);
	vec3 normal = unit_normal * sqrt(agreement);

	float facing = dot(normal, sun.xyz);
	float front = 0.25 * ((facing + 1.0) * (facing + 1.0) + 0.4 * (1.0 - agreement));
	float into_sun = 0.5 - 0.5 * dot(to_camera, sun.xyz);
	float through = (front - facing) * (0.3 + 0.75 * into_sun * into_sun);
	float highlight = max(dot(unit_normal, direction(sun.xyz + to_camera)), 0.0);
	highlight *= highlight;
	highlight *= highlight;
	highlight *= highlight;

	float raised = mix(t, 1.0, 0.06 / (0.1 + leaf_area));
	float sun_reach = sunlit * mix(0.08, 1.0, raised * raised);
	float sky_reach = mix(0.25, 1.0, raised) * (0.8 + 0.2 * normal.y);
	vec3 sunlight = albedo * (front + through * vec3(1.1, 1.05, 0.4));
	sunlight += vec3(0.3 * gloss * agreement * highlight);
	return sunlight * sun_color.rgb * sun_reach + albedo * sky_color.rgb * sky_reach;
}

void vertex() {
	float across = VERTEX.x;
	float t = VERTEX.y;
	float segments = VERTEX.z;
	vec2 lean = WORLD_MATRIX[0].xy;
	vec3 up = WORLD_MATRIX[1].xyz;
	vec3 root = WORLD_MATRIX[3].xyz;
	float range = distance(root, eye);
	float height = WORLD_MATRIX[0].z * clamp((1.0 - range / radius) / 0.15, 0.0, 1.0);

	vec2 force = lean + wind_on(root.xz - wind_origin.xz, INSTANCE_CUSTOM.y) * flexibility;
	vec2 bow = force * inversesqrt(1.0 + 0.4 * dot(force, force));
	vec3 stem = vec3(0.22 * bow.x, 1.0, 0.22 * bow.y);
	vec3 tip = vec3(1.25 * bow.x, 1.0 - 0.8 * dot(bow, bow), 1.25 * bow.y);
	stem += up * max(0.2 - dot(stem, up), 0.0);
	tip += up * max(0.2 - dot(stem + tip, up), 0.0);
	float arc = 5.0 * (length(mix(stem, tip, 0.1127)) + length(mix(stem, tip, 0.8873)));
	arc = (arc + 8.0 * length(mix(stem, tip, 0.5))) / 18.0;
	vec3 rise = stem * (height / arc);
	vec3 bend = (tip - stem) * (0.5 * height / arc);

	vec3 flat_side = direction(vec3(-lean.y, 0.0, lean.x));
	vec3 square_on = direction(cross(rise + bend, eye - root));
	float seen = dot(flat_side, square_on);
	float thickened = mix(0.45, 1.0, abs(seen)) * (seen < 0.0 ? -1.0 : 1.0);
	vec3 side = square_on * thickened + (flat_side - square_on * seen) * abs(seen);
	float half_width = 0.5 * INSTANCE_CUSTOM.x / (1.0 - 0.25 / (segments * segments));
	if (thinned) {
		half_width *= thinning_scale(INSTANCE_CUSTOM.w, range);
	}
	vec3 spine = root + (rise + bend * t) * t;
	VERTEX = (INV_CAMERA_MATRIX * vec4(spine + side * (half_width * across), 1.0)).xyz;

	vec3 to_camera = direction(eye - spine);
	vec3 tangent = direction(rise + 2.0 * t * bend);
	vec3 face = direction(cross(tangent, flat_side));
	vec3 mean_face = 0.66 * direction(to_camera - tangent * dot(tangent, to_camera));
	float shown = clamp(3.0 * dot(face, to_camera), -1.0, 1.0);
	vec3 normal = face * shown + mean_face * (1.0 - abs(shown)) + direction(side) * (0.55 * across);
	vec3 color = shade(normal, to_camera, t, WORLD_MATRIX[2].xyz, INSTANCE_CUSTOM.z);
	lit = sqrt(mix(haze.rgb, color, exp(-haze.w * range)));
}

void fragment() {
	// Godot has no centroid, so a thin blade's colour is extrapolated past its edges.
	vec3 bounded = clamp(lit, 0.0, 1.0);
	ALBEDO = bounded * bounded;
}
