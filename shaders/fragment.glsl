// What the fragment shaders of strips and models share.
#include <sward/pass/layer.glsl>
#include <sward/pass/output.glsl>
#include <sward/shader/strip.glsl>

layout(location = 0) out vec4 color;

void write_fragment(vec4 fragment)
{
    if (sward_is_cut_out(fragment.a)) {
        discard;
    }
    color = sward_lit_output(fragment);
}
