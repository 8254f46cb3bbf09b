// Roll a ball through grass with the arrow keys. See docs/opengl.md. Usage: raylib [PICTURE.png]
#include <raylib.h>
#include <raymath.h>
#include <rlgl.h>
#include <sward/opengl.h>
#define DEFAULT(kind, look) ((sward_##kind##_desc[]){sward_default_##kind##_desc(look)})

int main(int argc, char **argv)
{
    SetConfigFlags(FLAG_MSAA_4X_HINT | FLAG_VSYNC_HINT);
    InitWindow(960, 540, "Sward in raylib");
    Image hills = GenImagePerlinNoise(257, 257, 0, 0, 1.5f);
    Model terrain = LoadModelFromMesh(GenMeshHeightmap(hills, (Vector3){256, 16, 256}));
    static float heights[257 * 257];
    for (int i = 0; i < 257 * 257; ++i) {
        heights[i] = (float)((Color *)hills.data)[i].r * 16 / 255;
    }
    sward_world *world = sward_world_create(DEFAULT(world, ), NULL);
    sward_world_set_map_image(world, sward_map_of_heights(), (sward_map_area){{0, 0}, {256, 256}},
                              &(sward_values){heights, SWARD_VALUE_HEIGHT, 257, 257, 0}, NULL);
    sward_world_add_species(world, DEFAULT(species, SWARD_LOOK_NATURAL), NULL);
    sward_world_add_species(world, DEFAULT(species, SWARD_LOOK_TREE), NULL);
    sward_observer_id observer = sward_world_add_observer(world, DEFAULT(observer, ), NULL);
    sward_body_id body = sward_world_add_body(world, DEFAULT(body, SWARD_BODY_BOX), NULL);
    sward_opengl_loader loader = (sward_opengl_loader)rlGetProcAddress;
    sward_renderer *gpu = sward_renderer_create_opengl(world, DEFAULT(renderer, ), loader, NULL);
    sward_canvas *canvas = sward_canvas_create_opengl(gpu, &(sward_opengl_target){.samples = 4}, 0);

    Vector3 ball = {128, 0, 200};
    for (int frame = 0; canvas && !WindowShouldClose() && (argc < 2 || frame < 4); ++frame) {
        float step = argc < 2 ? GetFrameTime() : 0.5f;
        ball.x += 4 * step * (float)(IsKeyDown(KEY_RIGHT) - IsKeyDown(KEY_LEFT));
        ball.z += 4 * step * (float)(IsKeyDown(KEY_DOWN) - (IsKeyDown(KEY_UP) || argc > 1));
        sward_world_ground_height(world, ball.x, ball.z, &ball.y, NULL);
        sward_body_pose pose = {.position = {ball.x, ball.y + 0.5f, ball.z}};
        sward_world_move_body(world, body, &pose, NULL);
        sward_world_move_observer(world, observer, pose.position, NULL);
        sward_world_set_time(world, sward_world_time(world) + step, NULL);
        frame == 0 ? sward_world_load(world, 60, NULL) : sward_world_update(world, NULL);
        BeginDrawing();
        ClearBackground((Color){170, 205, 240, 255});
        BeginMode3D((Camera){Vector3Add(ball, (Vector3){1, 3, 8}), ball, {0, 1, 0}, 60, 0});
        DrawModel(terrain, Vector3Zero(), 1, (Color){52, 68, 28, 255});
        DrawSphere(Vector3Add(ball, (Vector3){0, 0.6f, 0}), 0.6f, RED);
        rlDrawRenderBatchActive();
        sward_view view = sward_view_from_opengl(MatrixToFloat(rlGetMatrixModelview()),
                                                 MatrixToFloat(rlGetMatrixProjection()), 960, 540);
        sward_renderer_begin_frame(gpu, NULL, NULL);
        sward_canvas_prepare(canvas, NULL, &view, (sward_light[]){sward_default_light()}, NULL);
        sward_canvas_draw(canvas, NULL, NULL);
        EndMode3D();
        argc > 1 ? TakeScreenshot(argv[1]) : (void)0;
        EndDrawing();
    }
    sward_canvas_destroy(canvas);
    sward_renderer_destroy(gpu);
    sward_world_destroy(world);
    CloseWindow();
}
