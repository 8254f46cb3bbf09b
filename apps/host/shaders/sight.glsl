// The way that the view looks through a place in clip space. It is not a unit vector.
vec3 sight_through(vec2 place)
{
    // Directions ignore the matrix's translation and depth. An orthographic view has only one.
    mat3 to_screen = mat3(scene.view.clip_from_world[0].xyw, scene.view.clip_from_world[1].xyw,
                          scene.view.clip_from_world[2].xyw);
    return scene.view.camera.w > 0.0 ? inverse(to_screen) * vec3(place, 1.0)
                                     : -scene.view.camera.xyz;
}
