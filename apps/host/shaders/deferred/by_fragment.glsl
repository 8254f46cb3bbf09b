// Runs `shade` for each pixel that `is_wanted`, in a triangle over the whole target.
layout(location = 0) out vec4 color;

void main()
{
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    if (!is_wanted(pixel)) {
        discard;
    }
    color = shade(pixel);
}
