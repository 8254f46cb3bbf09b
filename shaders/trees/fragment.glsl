// What the fragment shaders of meshes and impostors share.
#include <sward/pass/output.glsl>
#include <sward/shader/tree_fragment.glsl>

layout(location = 0) out vec4 color;

void write_fragment(vec4 fragment, vec2 dither)
{
    int shown = -1;
    if (dither.y - dither.x < 1.0) {
        shown = sward_dither_mask(dither, sward_dither_pixel());
    }

    // The portable tier has no sample mask, and OpenGL ignores it on a target of one sample.
#ifdef SWARD_PORTABLE
    bool discards = true;
#else
    bool discards = SWARD_ALPHA_TEST;
    gl_SampleMask[0] = shown;
#endif
    if (discards && (sward_is_cut_out(fragment.a) || (shown & 1) == 0)) {
        discard;
    }
    color = sward_lit_output(fragment);
}
