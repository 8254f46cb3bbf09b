// What the fragment shaders of meshes and impostors share.
#include <sward/pass/output.glsl>
#include <sward/shader/tree_fragment.glsl>

layout(location = 0) out vec4 color;

void write_fragment(vec4 fragment, vec2 dither)
{
#ifdef SWARD_PORTABLE // It has no sample mask.
    if (sward_is_cut_out(fragment.a) || sward_is_dithered_out(dither)) {
        discard;
    }
#else
    gl_SampleMask[0] =
        sward_is_cut_out(fragment.a) ? 0 : sward_dither_mask(dither, sward_dither_pixel());
#endif
    color = sward_lit_output(fragment);
}
