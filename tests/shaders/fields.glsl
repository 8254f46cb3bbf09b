// A host's outputs, for both APIs.
layout(location = 0) out vec4 position;
layout(location = 1) out vec4 color;
layout(location = 2) out vec4 motion;

// Names that Sward's own bindings also have.
const float frame = 1.0;
const float mask = 1.0;

void sward_write(sward_fragment fragment)
{
    position = vec4(fragment.position, float(fragment.species));
    color = vec4(fragment.color, frame);
    motion = vec4(fragment.motion, fragment.occlusion, mask);
}
